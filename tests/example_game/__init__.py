"""Snowball Fight, the worked example of docs/adding-a-game.md. It is not shipped.

Children raid a snow fort. A figure walks as far as its Boots, and throws a snowball at a foe that
is near and in view. One that is about to be hit chooses: take the splat, or try to catch the ball
and fling it back. With no Warmth left, it goes indoors. Falling snow makes a child soggy and slow,
until a mug of cocoa puts that right.
"""
