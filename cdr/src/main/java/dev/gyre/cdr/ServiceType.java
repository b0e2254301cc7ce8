package dev.gyre.cdr;

/**
 * The two messages of a service. The class generated for a {@code .srv} file has one as its {@code TYPE}.
 *
 * @param <Q> the plain form of a request
 * @param <R> the plain form of a response
 */
public final class ServiceType<Q, R> {
    private final DataType<Q, ?, ?> request;
    private final DataType<R, ?, ?> response;

    private ServiceType(DataType<Q, ?, ?> request, DataType<R, ?, ?> response) {
        this.request = request;
        this.response = response;
    }

    public static <Q, R> ServiceType<Q, R> of(DataType<Q, ?, ?> request, DataType<R, ?, ?> response) {
        return new ServiceType<>(request, response);
    }

    public DataType<Q, ?, ?> request() {
        return request;
    }

    public DataType<R, ?, ?> response() {
        return response;
    }
}
