package dev.gyre.cdr;

/**
 * The three messages of an action. The class generated for an {@code .action} file has one as its {@code TYPE}.
 *
 * @param <G> the plain form of a goal
 * @param <R> the plain form of a result
 * @param <F> the plain form of feedback
 */
public final class ActionType<G, R, F> {
    private final DataType<G, ?, ?> goal;
    private final DataType<R, ?, ?> result;
    private final DataType<F, ?, ?> feedback;

    private ActionType(DataType<G, ?, ?> goal, DataType<R, ?, ?> result, DataType<F, ?, ?> feedback) {
        this.goal = goal;
        this.result = result;
        this.feedback = feedback;
    }

    public static <G, R, F> ActionType<G, R, F> of(
            DataType<G, ?, ?> goal, DataType<R, ?, ?> result, DataType<F, ?, ?> feedback) {
        return new ActionType<>(goal, result, feedback);
    }

    public DataType<G, ?, ?> goal() {
        return goal;
    }

    public DataType<R, ?, ?> result() {
        return result;
    }

    public DataType<F, ?, ?> feedback() {
        return feedback;
    }
}
