"""Personal, possessive and reflexive pronouns, which follow a story's narrator, not its author.

A form that is more often an article or another word (French ``le``, German ``sein``) is left in
the text, as deleting it would remove far more than pronouns. So is English ``it``, as in stylo.
"""


def _declined(stems: str, endings: str) -> str:
    return (
        " ".join(stem + end.strip("-") for stem in stems.split() for end in endings.split()) + " "
    )


PRONOUNS = {
    "en": "i me my mine myself we us our ours ourselves you your yours yourself yourselves "
    "thou thee thy thine thyself ye he him his himself she her hers herself "
    "they them their theirs themselves",
    "de": _declined("mein dein ihr unser", "- e em en er es")
    + _declined("sein eur unsr", "e em en er es")
    + "ich mich mir du dich dir er ihn ihm sie es wir uns euch euer ihnen sich",
    "nl": "ik me mij mijn mijne mezelf mijzelf jij je jou jouw jouwe jezelf gij ge u uw uwe uzelf "
    "hij hem zijne hemzelf zij ze haar hare haarzelf wij we ons onze onszelf jullie hen hun hunne "
    "zich zichzelf",
    "fr": _declined("mien tien sien", "- s ne nes")
    + "je j me m moi tu te t toi il elle on lui se s soi nous vous ils elles eux leur leurs "
    "mon ma mes ton ta tes son sa ses notre nos votre vos nôtre nôtres vôtre vôtres",
    "it": _declined("nostr vostr ess", "o a i e")
    + "io me mi tu te ti egli ella lui lei sé si noi ci voi vi loro li "
    "mio mia miei mie tuo tua tuoi tue suo sua suoi sue",
    "es": _declined("mí tuy suy nuestr vuestr", "o a os as")
    + "yo me mí conmigo tú te ti contigo vos usted ustedes él ella ello le les se sí consigo "
    "nosotros nosotras nos vosotros vosotras os ellos ellas mi mis tu tus su sus",
    "pt": _declined("meu minha teu tua seu sua nosso nossa vosso vossa", "- s")
    + _declined("ele ela dele dela nele nela lhe você", "- s")
    + "eu me mim comigo tu te ti contigo si consigo nós connosco conosco vós vos convosco",
    "la": _declined("me tu su", "us a um i ae o am orum arum is os as")
    + _declined("nostr vestr uestr", "a um i ae o am orum arum is os as")
    + "ego me mihi mecum tu te tibi tecum nos nobis nobiscum vos uos vobis uobis vobiscum "
    "uobiscum se sese sibi secum noster vester uester is ea id eius ejus ei eum eam eo ii eae "
    "eorum earum eis iis eos eas",
    "pl": _declined("moj twoj swoj", "a e ego ej emu ą")
    + _declined("mo two swo", "i im ich imi")
    + _declined("nasz wasz", "- a e ego ej emu ą ym ych ymi")
    + _declined("tw sw", "a e ego ej emu ą ym ych ymi")
    + "ja mnie mi mną mię ty ciebie cię tobie ci tobą on jego go niego jemu mu niemu nim ona jej "
    "niej ją nią ono je my nas nam nami wy was wam wami oni one ich nich im nimi siebie sobie sobą "
    "mój twój swój nasi wasi mego mej memu mym mych mymi",
    "cs": _declined("mé tvé své", "- ho mu m")
    + _declined("mý tvý svý", "m ch mi")
    + _declined("naš vaš", "e i í eho emu em ím ich im imi")
    + "já mě mne mi mně mnou ty tě tebe ti tobě tebou on ho jeho jej něho něj mu jemu němu něm jím "
    "ním ona ji jí ni ní ono my nás nám námi vy vás vám vámi oni ony jich nich jim nim jimi nimi "
    "sebe sobě sebou můj moje moji tvůj tvoje tvoji svůj svoje svoji svá svou náš váš její jejich",
    "ru": _declined("мо тво сво", "й я ё е и его ей ему ю им их ими ём ем")
    + _declined("наш ваш", "- а е и его ей ему у им их ими ем")
    + "я меня мне мной мною ты тебя тебе тобой тобою он его него ему нему им ним нём нем она её ее "
    "неё нее ей ней ею нею оно мы нас нам нами вы вас вам вами они их них ими ними себя себе собой",
    "hu": _declined("vel benn", "em ed e ünk etek ük")
    + _declined("ról nál", "am ad a unk atok uk")
    + "én engem te téged ő őt mi minket ti titeket ők őket ön önök nekem neked neki nekünk "
    "nektek nekik tőlem tőled "
    "tőle tőlünk tőletek tőlük hozzám hozzád hozzá hozzánk hozzátok hozzájuk magam magad maga "
    "magunk magatok maguk magát enyém tied övé mienk tietek övék",
}
