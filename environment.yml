# conda env create -f environment.yml; conda activate metricslab; metricslab open
name: metricslab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12  # not a range: Binder reads a range as no version
  - numpy>=2.0
  - matplotlib-base>=3.9  # matplotlib without Qt
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - ipykernel>=6.29
  - charset-normalizer>=3.3
  - openpyxl>=3.1
  - pandas>=2.2
  - scikit-learn>=1.6
  - filelock>=3.13
  - latex2mathml>=3.77
  - markdown-it-py>=4.1
  - beautifulsoup4
  - nbclient
  - nbformat
  - pygments
  - pytest>=8
  - nbval>=0.11
  - pip
  - pip:
      - jupyterlab-language-pack-zh-cn
      - --editable .
