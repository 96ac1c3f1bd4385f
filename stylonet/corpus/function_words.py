"""Stop lists that hold no content words.

Stopwords ISO's English list also drops "state", "work", "right", "free" and "home", which are just
what parties differ in. "Won't" is missing here, since it would take "won" with it.
"""

FUNCTION_WORDS = {
    "en": """
    a an the this that these those each every either neither some any no all both few many much
    more most less least several such other others another same enough
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his
    himself she her hers herself it its itself they them their theirs themselves one oneself
    thou thee thy thine thyself ye who whom whose which what whoever whatever whichever
    anybody anyone anything everybody everyone everything nobody none nothing somebody someone
    something
    about above across after against along amid among amongst around as at before behind below
    beneath beside besides between beyond by despite down during except for from in into of off on
    onto out over per since through throughout till to toward towards under unto until up upon via
    with within without
    and or nor but yet so if unless because although though while whilst whereas whether than lest
    when whenever where wherever why how whereby wherein whereof
    am is are was were be been being have has had having hath hast do does did doing doth dost
    can cannot could may might must shall shalt should will would ought
    not never ever here there then now thus hence therefore however moreover nevertheless
    thereby therein thereof hereby herein also too very quite rather only even again already else
    i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's he'd he'll she's she'd
    she'll it's it'll they're they've they'd they'll that's there's here's who's what's
    isn't aren't wasn't weren't hasn't hadn't don't doesn't didn't can't couldn't mustn't
    shouldn't wouldn't
    """,
}
