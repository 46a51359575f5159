"""The lessons as web pages, and the page and slider that saved reports share with them."""
