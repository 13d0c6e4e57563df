"""Small seeded simulations of the downloadable data sets: the same columns, the same dirt.

Every value is made up. They let a lecture run offline, and say nothing about the world.
"""

import numpy as np
import pandas as pd

MOVIE_COLUMNS = """color director_name num_critic_for_reviews duration director_facebook_likes
    actor_3_facebook_likes actor_2_name actor_1_facebook_likes gross genres actor_1_name movie_title
    num_voted_users cast_total_facebook_likes actor_3_name facenumber_in_poster plot_keywords
    movie_imdb_link num_user_for_reviews language country content_rating budget title_year
    actor_2_facebook_likes imdb_score aspect_ratio movie_facebook_likes"""

GIFTS = {
    "TEAPOT": ["RED", "GREEN", "BLUE"],
    "PARTY SET": ["CUPS", "PLATES", "NAPKINS"],
    "PICNIC BOX": ["FOX", "OWL", "BEAR"],
    "TOTE BAG": ["STRIPED", "DOTTED"],
}

# For each trade: a typical hourly rate, and the skills that its people list.
TRADES = [
    (15, "Data Entry;Typing;Web Research;Microsoft Excel;Transcription;Email Handling"),
    (28, "Web Design;HTML;CSS;PHP;WordPress;JavaScript;MySQL Programming;Logo Designs"),
    (35, "Data Analysis;Statistics;R;SPSS;Microsoft Excel;Technical Writing;Data Mining"),
    (48, "Machine Learning;Python;Data Mining;C++;Hadoop;Analysis of Algorithms;Data Science"),
]


def movies(films: int = 1200) -> pd.DataFrame:
    """Films with long-tailed likes, false zeros, gaps, repeated rows and padded titles."""
    rng = np.random.default_rng(0)

    def likes(typical: float, famous: float) -> np.ndarray:
        ordinary = np.minimum(rng.lognormal(np.log(typical), 1.1, films).round(), 1000)
        return np.where(rng.random(films) < famous, 1000 * rng.integers(9, 24, films), ordinary)

    def numbered(word: str) -> list[str]:
        return [f"Simulated {word} {number}" for number in rng.integers(1, films, films)]

    names = MOVIE_COLUMNS.split()
    table = pd.DataFrame({name: rng.lognormal(6, 1.2, films).round() for name in names})
    table = table.assign(
        **{name: numbered(name.split("_")[0]) for name in names if name.endswith("_name")},
        movie_title=[f"Simulated film {number}\u00a0" for number in range(films)],
        director_facebook_likes=likes(70, 0.045) * (rng.random(films) > 0.18),
        actor_3_facebook_likes=likes(300, 0.025),
        color=rng.choice(["Color", " Black and White"], films, p=[0.95, 0.05]),
        genres=rng.choice(["Drama", "Comedy|Romance", "Action|Thriller"], films),
        plot_keywords=numbered("keyword"),
        movie_imdb_link=numbered("link"),
        language="English",
        country=rng.choice(["USA", "UK", "France"], films),
        content_rating=rng.choice(["PG", "PG-13", "R"], films),
        duration=rng.normal(107, 20, films).round(),
        gross=rng.lognormal(16, 2, films).round(),
        budget=rng.lognormal(16, 1.5, films).round(-3),
        facenumber_in_poster=rng.poisson(1.4, films).astype(float),
        title_year=rng.integers(1970, 2017, films).astype(float),
        imdb_score=rng.normal(6.4, 1, films).clip(1, 9.5).round(1),
        aspect_ratio=rng.choice([1.85, 2.35], films),
    )
    table.loc[rng.random(films) < 0.02, ["director_name", "director_facebook_likes"]] = np.nan
    table.loc[rng.random(films) < 0.005, ["actor_3_name", "actor_3_facebook_likes"]] = np.nan
    table.loc[rng.random(films) < 0.15, ["gross", "budget"]] = np.nan
    return pd.concat([table, table.head(films // 100)], ignore_index=True)


def online_retail(invoices: int = 900) -> pd.DataFrame:
    """Invoice lines with matching sets, rare items, postage, credit notes, padding and gaps."""
    rng = np.random.default_rng(0)
    others = [f"SIMULATED GIFT {number}" for number in range(1, 121)]
    popularity = 0.25 / np.sqrt(np.arange(1, len(others) + 1))
    lines = []
    for number in range(invoices):
        country = rng.choice(["United Kingdom", "France", "Germany"], p=[0.45, 0.4, 0.15])
        items = [others[i] for i in np.flatnonzero(rng.random(len(others)) < popularity)]
        for gift, kinds in GIFTS.items():
            chance = 0.88 if rng.random() < 0.11 else 0.01  # a fan of the set buys most of it
            items += [f"SIMULATED {gift} {kind}" for kind in kinds if rng.random() < chance]
        if country != "United Kingdom" and rng.random() < 0.77:
            items.append("POSTAGE")
        credit = rng.random() < 0.1
        invoice = f"{'C' if credit else ''}{100_000 + number}"
        date = pd.Timestamp("2011-01-03") + pd.Timedelta(hours=9 * number)
        customer = np.nan if rng.random() < 0.2 else float(rng.integers(1000, 1300))
        for item in items:
            quantity = float(rng.integers(1, 25)) * (-1 if credit else 1)
            lines.append((invoice, item, quantity, date, customer, str(country)))
    columns = ["InvoiceNo", "Description", "Quantity", "InvoiceDate", "CustomerID", "Country"]
    table = pd.DataFrame(lines, columns=columns)
    rare = table.sample(frac=0.3, random_state=rng)  # extra lines, for things that seldom sell
    rare["Description"] = [f"SIMULATED RARITY {n}" for n in rng.integers(1000, size=len(rare))]
    table = pd.concat([table, rare]).sort_index(kind="stable", ignore_index=True)
    codes, _ = table["Description"].factorize()
    table.insert(1, "StockCode", [f"S{code:04}" for code in codes])
    table.insert(5, "UnitPrice", (0.85 + 0.4 * (codes % 12)).round(2))
    table.loc[rng.random(len(table)) < 0.1, "Description"] += " "
    lost = (rng.random(len(table)) < 0.005) & (table["Country"] == "United Kingdom")
    table.loc[lost, "Description"] = np.nan
    return table


def freelancers(people: int = 300, repeats: int = 100) -> pd.DataFrame:
    """Profiles with skills joined by ";", skewed rates, missing rates and repeated rows."""
    rng = np.random.default_rng(0)
    every_skill = sorted({skill for _, skills in TRADES for skill in skills.split(";")})
    rare_skills = [f"SimulatedTool{number}" for number in range(200)]
    rows = []
    for trade in rng.integers(len(TRADES), size=people):
        typical_rate, skills = TRADES[trade]
        listed = [*rng.choice(skills.split(";"), 3), *rng.choice(every_skill, 3)]
        listed += [*rng.choice(rare_skills, 2)]
        rate = np.ceil(typical_rate * rng.lognormal(0, 0.55)) if rng.random() > 0.06 else np.nan
        rows.append((rate, ";".join(dict.fromkeys(listed))))
    rows += [rows[i] for i in rng.integers(people, size=repeats)]
    shuffled = [rows[i] for i in rng.permutation(len(rows))]
    return pd.DataFrame(shuffled, columns=["rate", "user_skills"])
