from inarow_saves import Store
from inarow_saves.lessons import LessonProgress, load_progress, save_progress
from tests.saves.test_backlog import locked


def test_a_finished_lesson_stays_finished_while_it_is_taken_again():
    with Store() as store:
        save_progress(store, "a", LessonProgress(3, "2027-03-01"))
        save_progress(store, "a", LessonProgress(1))
    with Store() as store:
        assert load_progress(store) == {"a": LessonProgress(1, "2027-03-01")}


def test_progress_waits_for_a_locked_store_and_shows_meanwhile(monkeypatch):
    monkeypatch.setattr("inarow_saves.database.PATIENCE", 0.01)
    with Store() as store:
        with locked(store):
            save_progress(store, "a", LessonProgress(3, "2027-03-01"))
            save_progress(store, "a", LessonProgress(1))
            assert store.backlog.problem
            assert load_progress(store) == {"a": LessonProgress(1, "2027-03-01")}
        store.backlog.flush()
        assert list(store.database.read("SELECT * FROM lessons")) == [("a", 1, "2027-03-01")]


def test_a_damaged_row_costs_only_its_own_lesson():
    with Store() as store:
        with store.database.transaction() as connection:
            connection.execute("INSERT INTO lessons VALUES ('a', 'x', NULL), ('b', 99, NULL)")
        assert load_progress(store) == {"b": LessonProgress(99)}
        assert load_progress(store)["b"].next_step(3) == 0
