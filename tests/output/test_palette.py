from itertools import combinations

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_rgb, to_rgba_array

from stylonet.output.palette import COLORS, GREY, RAMP, color_values, ramp

# Protanopia, deuteranopia and tritanopia in linear RGB (Machado, Oliveira and Fernandes 2009).
VISIONS = [
    np.eye(3),
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
]
# Oklab (Ottosson 2020), in which about 0.02 is just noticeable.
CONES = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]]
LAB = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]


def seen(color, vision):
    linear = ((np.array(to_rgb(color)) + 0.055) / 1.055) ** 2.4
    return LAB @ np.cbrt(CONES @ np.clip(vision @ linear, 0, 1))


def test_any_two_of_48_groups_differ_in_shape_or_for_every_kind_of_vision():
    keys = color_values([f"author {at}" for at in range(48)], "author").keys
    assert len({key.color for key in keys}) == 48
    for a, b in combinations(keys, 2):
        gaps = [np.linalg.norm(seen(a.color, each) - seen(b.color, each)) for each in VISIONS]
        assert a.shape != b.shape or min(gaps) > 0.07


def test_colours_follow_the_values_not_their_order():
    values = ["part 10", None, "Part 9", float("nan"), "part 10"]
    coloring = color_values(values, "work")
    assert coloring.colors == (COLORS[1], GREY, COLORS[0], GREY, COLORS[1])
    assert [key.label for key in coloring.keys] == ["Part 9", "part 10", "no value"]
    assert color_values(values[::-1], "work").colors == coloring.colors[::-1]


def test_numbers_and_dates_lie_on_a_ramp_but_communities_do_not():
    years = color_values([*range(1800, 1900), None], "year")
    assert years.span == (1800, 1899)
    assert (years.colors[0], *years.colors[-2:]) == (RAMP[0], RAMP[-1], GREY)
    assert color_values([f"{year}-01-01" for year in range(1990, 2001)], "date").span == (
        1990,
        2000,
    )
    assert color_values(range(20), "community").colors == COLORS[:20]
    shares = np.linspace(0, 1, 50)
    np.testing.assert_allclose(to_rgba_array(ramp(shares)), colormaps["viridis"](shares), atol=0.07)


def test_a_few_unknowns_do_not_take_years_off_the_ramp():
    coloring = color_values(["n.d.", "1899-01-01", *map(str, range(1800, 1820))], "year")
    assert coloring.span == (1800, 1899) and coloring.colors[:3] == (GREY, RAMP[-1], RAMP[0])
    assert [key.label for key in coloring.keys] == ["n.d."]
    assert color_values([f"{at:03}" for at in range(20)], "shelf").span is None


def test_hundreds_of_groups_share_colours_unless_a_few_hold_most_texts():
    even = color_values([f"a{at}" for at in range(300)], "author")
    assert not even.keys and GREY not in even.colors
    skewed = color_values(["big"] * 2000 + [f"a{at}" for at in range(299)], "author")
    assert skewed.keys[-1].label == "252 more" and skewed.colors[0] != GREY
