"""A Kaggle ConnectX agent that plays the most central column with room, and checks its input."""

print("loading")


def has_room(board, column):
    return board[column] == 0


def my_agent(obs, config):
    assert len(obs.board) == config.rows * config["columns"]
    assert obs["step"] == sum(map(bool, obs.board)) and obs.mark == 1 + obs.step % 2
    assert obs.board.count(1) - obs.board.count(2) == obs.mark - 1
    print(config.columns, config.rows, config.inarow, config.actTimeout, obs.remainingOverageTime)
    columns = [c for c in range(config.columns) if has_room(obs.board, c)]
    return min(columns, key=lambda column: abs(column - config.columns // 2))


if __name__ == "__main__":
    raise SystemExit("Kaggle never runs this")
