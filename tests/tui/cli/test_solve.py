from tests.tui.user import command


def test_solve_takes_a_size_and_a_number_of_threads():
    answer = command("solve", "connect4:width=6,height=5", "--threads", "2", stdin="3344\n")
    assert answer == (0, "3344 12\n", "")


def test_no_threads_is_a_misuse():
    status, _, error = command("solve", "connect4", "--threads", "0")
    assert (status, "--threads" in error) == (2, True)
