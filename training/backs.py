"""The backs of cards, in many designs."""

from random import choice, gauss, randint, random, randrange, uniform

from PIL import ImageChops, ImageOps

import fonts
from chance import BLACK, WHITE, any_colour, hsv, light, mix, odds
from deck import Deck, Side, figure
from paint import faded, noise, rounded, shaded, stamp, weave


def back(deck: Deck) -> Side:
    width, height = deck.size
    hue = choice((0, 0.6, 0.62, random())) + gauss(0, 0.02)
    colour = hsv(hue, uniform(0.4, 1), uniform(0.25, 0.9)) if odds(0.8) else any_colour()
    picture = shaded(deck.size, colour, choice((0, 15, 40)))
    trim = choice((WHITE, WHITE, light(), hsv(0.13, 0.7, 0.85), BLACK, any_colour()))
    patterned = odds(0.55)
    marked = odds(0.33 if patterned else 0.75)
    framed = odds(0.5 if patterned or marked else 0.9)
    if patterned:
        texture = weave(deck.size) if odds(0.85) else noise(deck.size)
        if odds(0.25):
            texture = figure(randrange(200)).crop((8, 20, 56, 84)).convert("L").resize(deck.size)
            texture = ImageChops.difference(texture, ImageOps.mirror(texture))
        far = WHITE if max(colour) < 110 else BLACK if min(colour) > 150 else trim
        picture.paste(mix(colour, far, uniform(0.1, 0.8)), None, texture)
    if odds(0.3):
        inset = round(height * uniform(0.04, 0.12))
        line = rounded((width - 2 * inset, height - 2 * inset), deck.radius / 2, randint(1, 2))
        picture.paste(trim, (inset, inset), faded(line, uniform(0.3, 1)))
    if marked or not patterned and odds(0.4):
        word = fonts.picture_of(deck.font, choice(("?", "?", "POKER", "P"))).getchannel("A")
        star = fonts.picture_of(choice(fonts.having("★")), "★").getchannel("A")
        logos = (
            fonts.icon(),
            fonts.icon(),
            star,
            choice(deck.signs),
            word,
            fonts.emoji(),
            deck.rim,
        )
        logo = choice(logos)
        logo = faded(logo, min(1, uniform(0.3, 1.5))) if logo.mode == "L" else logo
        half = width * uniform(0.13, 0.38) / max(logo.size)
        x, y = logo.width * half, logo.height * half
        stamp(picture, logo, (width / 2 - x, height / 2 - y, width / 2 + x, height / 2 + y), trim)
    if framed:
        border = max(1, round(height * uniform(0.015, 0.07)))
        picture.paste(choice((WHITE, trim)), None, rounded(deck.size, deck.radius, border))
        picture.putalpha(deck.shape)
        return Side(picture)
    return Side(deck.finish(picture))
