package dev.gyre.cdr;

/**
 * The two messages of a service. The class generated for a {@code .srv} file has one as its {@code TYPE}.
 *
 * @param <Q> the plain form of a request
 * @param <R> the plain form of a response
 */
public record ServiceType<Q, R>(DataType<Q, ?, ?> request, DataType<R, ?, ?> response) {
    public static <Q, R> ServiceType<Q, R> of(DataType<Q, ?, ?> request, DataType<R, ?, ?> response) {
        return new ServiceType<>(request, response);
    }
}
