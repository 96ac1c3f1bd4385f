"""Mail, from bytes to a corpus.

`boxes` finds the messages in a file, and `message` decodes one. `facts` reads its headers, and
`cleaning` its body. `reader` makes a corpus of them all.
"""
