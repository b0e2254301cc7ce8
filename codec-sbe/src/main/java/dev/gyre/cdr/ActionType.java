package dev.gyre.cdr;

/**
 * The three messages of an action. The class generated for an {@code .action} file has one as its {@code TYPE}.
 *
 * @param <G> the plain form of a goal
 * @param <R> the plain form of a result
 * @param <F> the plain form of feedback
 */
public record ActionType<G, R, F>(DataType<G, ?, ?> goal, DataType<R, ?, ?> result, DataType<F, ?, ?> feedback) {
    public static <G, R, F> ActionType<G, R, F> of(
            DataType<G, ?, ?> goal, DataType<R, ?, ?> result, DataType<F, ?, ?> feedback) {
        return new ActionType<>(goal, result, feedback);
    }
}
