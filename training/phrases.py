"""What poker clients write."""

import string
from random import choice, choices, randint

from chance import odds, scale

UNREADABLE = "\ufffd"

# The reader's classes, as in src/vision/recognise/text.rs. The first is no character's middle.
ALPHABET = (
    f"\0 {UNREADABLE}0123456789{string.ascii_uppercase}ÄÖÜÑ{string.ascii_lowercase}äöüñß"
    "$€£¥.,:()[]/-+%!?'#_=*<>|♣♦♥♠"
)
# Other signs of money are read as a dollar's, and the characters of other scripts as a star.
SIGNS = "¢₵₡₹₩₽₱₺₴₪₦¤©◈◆●★"
FOREIGN = "底池筹码下注跟弃牌玩家金額合計手番回残高局数最小大盲位勝負点"
PLAIN = {
    **dict(zip("áéíóúÁÉÍÓÚ−–·•’", "aeiouAEIOU----'", strict=True)),
    **dict.fromkeys(SIGNS, "$"),
    **dict.fromkeys(FOREIGN, "*"),
}

LABELS = (
    "Pot|Pot|Total pot|Main pot|Side pot|Total|Bet|Bets|Call|Call|Raise|Raise to|To call|Stack|"
    "Chips|Balance|Cash|Money|Bank|Bankroll|Credits|All-in|All In|Blinds|Ante|Min|Max|Wins|Hand|"
    "Current bet|Your bet|You|SB|BB|Small blind|Big blind|Round|Level|Game|Seat|Player|Bot|"
    "Einsatz|Mitgehen|Erhöhen auf|Setzen|Guthaben|Topf|Bote|Apuesta|Igualar|Subir a|Fichas|Pagar"
).split("|")
WORDS = (
    "Fold|Check|Call|Raise|Bet|Fold|Check|Folded|Check/Fold|Call any|Check / Call|Deal|Next hand|"
    "New game|Continue|Go on|Start|Play again|OK|Confirm|Cancel|Sit out|I'm back|Rebuy|Muck|Show|"
    "Dealer|D|Your turn|Waiting...|Thinking|Pre-flop|Flop|Turn|River|Showdown|Winner!|Half pot|"
    "Settings|Help|Quit|Menu|Lobby|Auto|Pair|Two pair|Straight|Flush|Full house|High card|Kings|"
    "Queens|Jacks|Aces|Texas Hold'em|No limit|Amount|Passen|Schieben|Aussteigen|Erhöhen|Weiter|"
    "Nächste Hand|Geber|Spieler|Größe|Zurück|Retirarse|Pasar|Apostar|Subir|No ir|Siguiente mano|"
    "Jugador|Ciega pequeña|Botón|Repartir|Más|Hero|Human|Computer|CPU|Guest|Empty|Out|Busted"
).split("|")
VERBS = (
    "calls|bets|raises to|posts|wins|checks|folds|has|shows|collects|is all-in for|with|and|the|"
    "from|of|setzt|gewinnt|erhöht auf|geht mit|apuesta|gana|sube a|iguala"
).split("|")


def number() -> str:
    if odds(0.05):
        return "0"
    if odds(0.1):
        digits = choice(("1", "10", "17", "0", "38", "689", choice(string.digits)))
        value = int(choice("1123456789") + "".join(choices(digits, k=randint(1, 4))))
    else:
        value = int(scale(1, 3e4 if odds(0.85) else 9e6))
        value = round(value, -1) if odds(0.2) else value
    text = f"{value:,}" if odds(0.35) else str(value)
    if odds(0.16):
        text += choice((f".{randint(0, 99):02}", f".{randint(0, 9)}", ".00", ".50"))
    if odds(0.15):
        text = text.translate(str.maketrans(",.", choice((".,", ".,", " ,", "'."))))
    return text


def amount() -> str:
    forms = ("{}", "${}", "$ {}", "€{}", "{} €", "£{}", "{} BB", "{}bb", "{}k", "{}K", "{}M", "{}$")
    rare = ("¥{}", "+{}", "-{}", "−${}", "+${}", "({})", "(${})", "{} chips", "{}€", "[{}]")
    form = choice(rare) if odds(0.1) else choices(forms, (30, 36, 4, 4, 3, 4, 4, 1, 2, 1, 1, 2))[0]
    if odds(0.09):
        sign = choice(SIGNS[:3] if odds(0.5) else SIGNS)
        form = choice(("{}$", "{}$", "${}", "$ {}", "{} $")).replace("$", sign)
    return form.format(number())


def name() -> str:
    syllables = (
        choice((*"bcdfghjklmnpqrstvwxyz", "ch", "st", "ll", "br", "")) + choice("aeiouy")
        for _ in range(randint(1, 3))
    )
    word = "".join(syllables) + choice(("", "", "n", "r", "l", "s", "x", "ck", "tt", "m"))
    suffix = choice(("", " ", "_", " #")) + str(int(scale(1, 999))) if odds(0.25) else ""
    return (word.capitalize() if odds(0.8) else word) + suffix


def oddment() -> str:
    small, large = randint(1, 4), randint(2, 5)
    card = choice((*"23456789JQKA", "10")) + choice("♣♦♥♠cdhs")
    return choice((
        f"{small}/{large}", f"{small}/{large} Pot", f"{randint(1, 150)}%", f"{large}x", "+", "−",
        f"{amount()}/{amount()}", f"{number()} / {number()}", f"{small}:{randint(0, 59):02}",
        f"[{card}]", card, f"F{small}", f"{randint(1, 30)}s", f"{amount()} ({number()})",
        "".join(choices(FOREIGN, k=randint(1, 4))) + choice((" ", " ", ": ")) + amount(),
        f"{amount()} {choice('||·•-')} {choice(LABELS)}", f"{choice(WORDS)} | {amount()}",
        "".join(choices(ALPHABET[3:], k=randint(2, 7))),
    ))  # fmt: skip


def phrase() -> str:
    kind = choices(range(6), (33, 27, 14, 9, 8, 9))[0]
    if kind == 0:
        return amount()
    if kind == 1:
        text = choice(LABELS) + choice((" ", " ", ": ", ": ", ":", " - ")) + amount()
        text = f"{choice(LABELS)} ({amount()})" if odds(0.08) else text
        remark = choice((f"({amount()})", choice(LABELS).lower()))
        text = f"{choice((text, amount()))} {remark}" if odds(0.15) else text
    elif kind == 2:
        text = choice(WORDS) if odds(0.7) else choice(LABELS) + choice(("", "", ":"))
    elif kind == 3:
        text = name()
    elif kind == 4:
        ending = choice((amount(), choice(WORDS).lower())) + choice(("", "", ".", "!"))
        text = f"{name()}{choice(('', '', ':'))} {choice(VERBS)} {ending}"
    else:
        return oddment()
    return text.upper() if odds(0.25) else text.lower() if odds(0.08) else text
