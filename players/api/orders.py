from uno13_api.http.fields import Flag, StrictSerializer, Word


class OrderFlagsSerializer(StrictSerializer):
    """Standing orders: moves that the server makes for a seat."""

    forced = Flag(required=False, help_text="Draw, pass or accept when nothing can be played or challenged.")
    play_drawn = Flag(required=False, help_text="Play a drawn card that matches.")
    only_card = Flag(required=False, help_text="Play the only playable card, if it needs no colour or target.")
    call_uno = Flag(required=False, help_text="Call UNO whenever possible.")
    catch = Flag(required=False, help_text="Catch a missed call whenever possible.")
    jump_in = Flag(required=False, help_text="Jump in with a card that needs no colour or target.")
    draw4 = Word(
        ("ask", "accept", "challenge"), required=False, help_text="What to do about a Wild Draw Four with no answer."
    )
