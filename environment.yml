# The same course from conda-forge:  conda env create -f environment.yml
name: data-mining-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.15
  - pip
  - charset-normalizer>=3.4
  - dask-core>=2026.1
  - distributed>=2026.1
  - hatchling>=1.27
  - hypothesis>=6.130
  - ipykernel>=6.29
  - jupyterlab>=4.4
  - matplotlib-base>=3.10
  - mlxtend>=0.23.4
  - nbclient>=0.10
  - nbformat>=5.10
  - nbval>=0.11
  - networkx>=3.4
  - nltk>=3.9
  - numpy>=2.2
  - openpyxl>=3.1
  - pandas>=3.0
  - platformdirs>=4.3
  - pooch>=1.8
  - pyarrow>=20
  - pyreadr>=0.5.3
  - pytest-xdist>=3.6
  - requests>=2.32
  - scikit-fuzzy>=0.5
  - scikit-learn>=1.8
  - scipy>=1.15
  - seaborn>=0.13.2
  - statsmodels>=0.14.5
  - tqdm>=4.67
  - pip:
      - clevercsv>=0.8.3
      - --editable .
