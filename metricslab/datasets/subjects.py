"""The subject lines of the inbox's emails, exactly as they were sent, from the lowest score up.

scripts/build_data.py finds each one in the SpamAssassin corpus, for its class and its score.
"""

from metricslab.language import N_

SUBJECTS = (
    N_("Re: Another bug"),
    N_("Re: Two questions"),
    N_("Re: introductions"),
    N_("Tough Earth bug may be from Mars"),
    N_("the end of an era (fwd)"),
    N_("Monkey or man?"),
    N_("The History of Medicine"),
    N_("[SA] Job Update"),
    N_("New iBooks and PowerBooks"),
    N_("Space shuttle ready for return"),
    N_("Computer File Protection"),
    N_("Phone companies compared"),
    N_("Cd Rom 2000 How To Books"),
    N_("Police pay damages to journalist"),
    N_("Degrees Based On LIFE Experiences"),
    N_("Work at Home"),
    N_("Earn Extra Income**"),
    N_("Fly free"),
    N_("GET OVER $500 CASH in 2 minutes!!!"),
    N_("Earn Your Fortune on eBay!"),
)
