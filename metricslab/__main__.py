"""`python -m metricslab` is the `metricslab` command."""

from metricslab.tools.cli import main

if __name__ == "__main__":
    main()
