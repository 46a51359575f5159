"""The tests that need JupyterLab. They are a package so that they can share one."""
