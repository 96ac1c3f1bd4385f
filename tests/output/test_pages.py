import numpy as np
import pytest

from stylonet.output.pages import build_page

AWKWARD = "</script><script>alert(1)</script><!-- \"'& \u2028 żółć 漢"


def test_data_arrives_unchanged(open_page, tmp_path):
    arrays = [np.array([[-1, 2], [3, 4]], np.int16).T, np.array([0.5], np.float32)]
    build_page(AWKWARD, [], {"text": AWKWARD, "arrays": arrays}).save(tmp_path / "page.html")
    page = open_page(tmp_path / "page.html")
    assert page.evaluate("DATA.text") == AWKWARD
    assert page.title().startswith("</script><script>alert(1)")
    assert page.evaluate("DATA.arrays.map((each) => [...each])") == [[-1, 3, 2, 4], [0.5]]


def test_what_javascript_would_misread_is_refused():
    with pytest.raises(TypeError, match="int64"):
        build_page("", [], {"numbers": np.arange(3, dtype=np.int64)})
    with pytest.raises(ValueError, match="JSON"):
        build_page("", [], {"number": float("nan")})
