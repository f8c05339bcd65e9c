from designer.model.things import Door, Stairs


def two_rooms(user):
    user.draw_room((0, 0), (3, 4))
    user.draw_room((4, 0), (7, 4))


def test_a_drag_along_a_wall_makes_one_wide_door_in_one_step(user):
    two_rooms(user)
    before = user.desk.dungeon
    user.take("Door", "Double door")
    user.drag((3.4, 1), (3.6, 3))
    door = user.only(Door)
    assert (door.at, door.side, door.width, door.style) == ((4, 1), "west", 3, "double")
    user.keys("Ctrl+Z")
    assert user.desk.dungeon == before


def test_a_one_way_door_leads_to_the_side_that_is_clicked(user):
    two_rooms(user)
    user.place("Door", "One-way door", (3.7, 2))
    assert user.only(Door).wrong_side == ((4, 2),)
    user.click(3.3, 2)
    assert user.only(Door).wrong_side == ((3, 2),)
    user.tick("reversed")
    assert user.only(Door).wrong_side == ((4, 2),)


def test_two_clicks_make_a_pair_of_teleport_circles(user):
    two_rooms(user)
    user.place("Stairs", "Teleport circle", (1, 2), (6, 3))
    assert [circle.leads_to.at for circle in user.level.all(Stairs)] == [(6, 3), (1, 2)]
