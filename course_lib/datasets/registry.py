"""Which data sets there are, and where each one lives. data/README.md has their credits."""

from dataclasses import dataclass
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the data inside the package; in a course folder it lies beside it.
DATA_FOLDER = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"


@dataclass(frozen=True)
class Bundled:
    file: str
    about: str
    dates: tuple[str, ...] = ()


@dataclass(frozen=True)
class Download:
    file: str
    about: str
    url: str
    sha256: str


BUNDLED = {
    "advisers": Bundled("advisers.csv", "6 advisers, and how often each is right"),
    "buy_computer": Bundled("buy_computer.csv", "14 customers: who buys a computer?"),
    "cdnow": Bundled("cdnow.csv.gz", "69,659 purchases at an online music shop", ("date",)),
    "coleman": Bundled("coleman.csv", "who names whom as a friend: 73 pupils, autumn and spring"),
    "colon": Bundled("colon.csv.gz", "62 colon tissues, tumour or normal, by 2,000 genes"),
    "elbow_points": Bundled("elbow_points.csv", "17 points for choosing k"),
    "fancy": Bundled("fancy.dat", "84 months of a souvenir shop's sales"),
    "five_points": Bundled("five_points.csv", "5 points for k-means by hand"),
    "flights": Bundled("flights.csv", "5,366 routes between 305 US airports, with flights in 2008"),
    "german_credit": Bundled("german_credit.csv", "1,000 loans, good or bad"),
    "groceries": Bundled("groceries.csv.gz", "9,835 grocery baskets, one row per item bought"),
    "heart": Bundled("heart.csv", "303 patients in Cleveland: heart disease or not?"),
    "loan": Bundled("loan.csv", "20 borrowers: savings, and whether they repaid"),
    "pima": Bundled("pima.csv", "768 women: onset of diabetes within five years"),
    "reuters": Bundled("reuters.csv.gz", "7,674 news items on 8 topics, as train and test"),
    "sms": Bundled("sms.csv.gz", "4,837 text messages, spam or not"),
    "sport": Bundled("sport.csv", "7 people: football or netball?"),
    "svm_eight": Bundled("svm_eight.csv", "8 points in two classes, for an SVM by hand"),
    "svm_seven": Bundled("svm_seven.csv", "7 points in two classes, for an SVM by hand"),
    "temperature": Bundled("temperature.csv", "9 days: temperature from wind and humidity"),
    "tissue": Bundled("tissue.csv", "4 paper tissues, good or bad"),
    "toyota": Bundled("toyota.csv", "1,436 used Toyota Corollas and their prices"),
    "weather": Bundled("weather.csv", "14 days: play or not?"),
    "wine_quality": Bundled("wine_quality.csv", "1,599 red wines, rated from 3 to 8"),
}

_GITHUB = "https://raw.githubusercontent.com"
DOWNLOADS = {
    "freelancers": Download(
        "profiles.txt",
        "413 freelancers: hourly rate and skills",
        f"{_GITHUB}/sjjaved/work/54f7024a28f71b361f8d920d890f0f830d989d8d"
        "/part3/text_analytics/data/profiles.txt",
        "ef5bd31a59c8645e561ff5288c5eefb092be349e82ed75cbf3a2e7d17ae4673e",
    ),
    "movies": Download(
        "movie_metadata.csv",
        "5,043 films from IMDb, with Facebook likes",
        f"{_GITHUB}/sundeepblue/movie_rating_prediction/4fc1952e2f43624f23aa612c5d223c08d4fed3f3"
        "/movie_metadata.csv",
        "ee65e153a601b2fe6ff4f4db87cabf715d304635bb7a662a0f7fd6db21c621bc",
    ),
    "online_retail": Download(
        "onlineretail.rda",
        "541,909 invoice lines of an online gift shop",
        f"{_GITHUB}/allanvc/onlineretail/3a77afe42f2650c54221573f9537e45cde646834"
        "/data/onlineretail.rda",
        "d686c7ec387fdc64fde3a5b6f1c31d43751735f4053f34c92e677beacf5e0664",
    ),
}
