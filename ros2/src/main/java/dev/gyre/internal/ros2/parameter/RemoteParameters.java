package dev.gyre.internal.ros2.parameter;

import dev.gyre.GyreException;
import dev.gyre.cdr.ServiceType;
import dev.gyre.internal.metrics.Log;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.ParameterClient;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.ServiceClient;
import dev.gyre.ros2.rcl_interfaces.msg.Parameter;
import dev.gyre.ros2.rcl_interfaces.msg.ParameterDescriptor;
import dev.gyre.ros2.rcl_interfaces.msg.ParameterType;
import dev.gyre.ros2.rcl_interfaces.msg.SetParametersResult;
import dev.gyre.ros2.rcl_interfaces.srv.DescribeParameters;
import dev.gyre.ros2.rcl_interfaces.srv.DescribeParametersRequest;
import dev.gyre.ros2.rcl_interfaces.srv.GetParameters;
import dev.gyre.ros2.rcl_interfaces.srv.GetParametersRequest;
import dev.gyre.ros2.rcl_interfaces.srv.ListParameters;
import dev.gyre.ros2.rcl_interfaces.srv.ListParametersRequest;
import dev.gyre.ros2.rcl_interfaces.srv.SetParameters;
import dev.gyre.ros2.rcl_interfaces.srv.SetParametersAtomically;
import dev.gyre.ros2.rcl_interfaces.srv.SetParametersAtomicallyRequest;
import dev.gyre.ros2.rcl_interfaces.srv.SetParametersRequest;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeoutException;

/** Calls another node's parameter services. The client of each is made when it is first needed. */
public final class RemoteParameters implements ParameterClient {
    /** A call that has one answer for each name. */
    private interface Query<A> {
        List<A> ask(List<String> names) throws TimeoutException, InterruptedException;
    }

    private final Map<String, ServiceClient<?, ?>> clients = new HashMap<>();
    private final Node caller;
    private final String node;
    private boolean isClosed;

    public RemoteParameters(Node caller, String node) {
        this.caller = caller;
        this.node = node;
    }

    @Override
    public String node() {
        return node;
    }

    @Override
    public List<String> list(List<String> prefixes, Duration timeout) throws TimeoutException, InterruptedException {
        var request = new ListParametersRequest();
        request.prefixes = prefixes;
        request.depth = ListParametersRequest.DEPTH_RECURSIVE;
        return client("list_parameters", ListParameters.TYPE).call(request, timeout).result.names.stream()
                .sorted()
                .toList();
    }

    @Override
    public <T> Optional<T> get(String name, Class<T> type, Duration timeout)
            throws TimeoutException, InterruptedException {
        Object value = get(List.of(name), timeout).get(name);
        if (value != null && !type.isInstance(value)) {
            throw new IllegalArgumentException("Parameter %s of %s is a %s, not a %s"
                    .formatted(name, node, value.getClass().getSimpleName(), type.getSimpleName()));
        }
        return Optional.ofNullable(value).map(type::cast);
    }

    @Override
    public Map<String, Object> get(List<String> names, Duration timeout) throws TimeoutException, InterruptedException {
        Map<String, Object> values = new LinkedHashMap<>();
        askForEach(names, some -> {
                    var request = new GetParametersRequest();
                    request.names = some;
                    return client("get_parameters", GetParameters.TYPE).call(request, timeout).values;
                })
                .forEach((name, message) -> ValueKind.valueOf(message).ifPresent(value -> values.put(name, value)));
        return values;
    }

    @Override
    public Map<String, ParameterDescriptor> describe(List<String> names, Duration timeout)
            throws TimeoutException, InterruptedException {
        Map<String, ParameterDescriptor> descriptors = askForEach(names, some -> {
            var request = new DescribeParametersRequest();
            request.names = some;
            return client("describe_parameters", DescribeParameters.TYPE).call(request, timeout).descriptors;
        });
        // A parameter that has no type yet is described just as one that the node does not have.
        if (descriptors.values().stream().anyMatch(one -> one.type == ParameterType.PARAMETER_NOT_SET)) {
            descriptors.keySet().retainAll(list(timeout));
        }
        return descriptors;
    }

    @Override
    public void set(String name, Object value, Duration timeout) throws TimeoutException, InterruptedException {
        setEach(Map.of(name, value), timeout).values().forEach(this::check);
    }

    @Override
    public void setAtomically(Map<String, ?> values, Duration timeout) throws TimeoutException, InterruptedException {
        var request = new SetParametersAtomicallyRequest();
        request.parameters = toMessages(values);
        check(client("set_parameters_atomically", SetParametersAtomically.TYPE).call(request, timeout).result);
    }

    @Override
    public Map<String, SetParametersResult> setEach(Map<String, ?> values, Duration timeout)
            throws TimeoutException, InterruptedException {
        var request = new SetParametersRequest();
        request.parameters = toMessages(values);
        List<SetParametersResult> results =
                client("set_parameters", SetParameters.TYPE).call(request, timeout).results;
        if (results.size() != request.parameters.size()) {
            throw new GyreException(
                    "%s gave %d answers for %d parameters".formatted(node, results.size(), request.parameters.size()));
        }
        return zip(request.parameters.stream().map(parameter -> parameter.name).toList(), results);
    }

    @Override
    public void close() {
        List<ServiceClient<?, ?>> open;
        synchronized (this) {
            isClosed = true;
            open = List.copyOf(clients.values());
        }
        open.forEach(ServiceClient::close);
    }

    /** rclcpp and rclpy answer with an empty list if they lack any of the names, so then each is asked for alone. */
    private static <A> Map<String, A> askForEach(List<String> names, Query<A> query)
            throws TimeoutException, InterruptedException {
        List<A> answers = query.ask(names);
        if (answers.size() == names.size()) {
            return zip(names, answers);
        }
        Map<String, A> found = new LinkedHashMap<>();
        for (String name : names.size() == 1 ? List.<String>of() : names) {
            found.putAll(askForEach(List.of(name), query));
        }
        return found;
    }

    private static <A> Map<String, A> zip(List<String> names, List<A> answers) {
        Map<String, A> byName = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            byName.put(names.get(i), answers.get(i));
        }
        return byName;
    }

    /** A literal such as {@code 2} is boxed as an Integer, and ROS's integers have 64 bits. */
    private static Object widened(Object value) {
        return value instanceof Integer number ? Long.valueOf(number) : value;
    }

    private static List<Parameter> toMessages(Map<String, ?> values) {
        return values.entrySet().stream()
                .map(entry -> Parameters.toMessage(entry.getKey(), widened(entry.getValue())))
                .toList();
    }

    private void check(SetParametersResult result) {
        if (!result.successful) {
            throw new IllegalArgumentException(
                    node + " refused" + (result.reason.isEmpty() ? "" : ": " + Log.printable(result.reason)));
        }
    }

    @SuppressWarnings("unchecked") // Each service has one type.
    private synchronized <Q, R> ServiceClient<Q, R> client(String service, ServiceType<Q, R> type) {
        if (isClosed) {
            throw new IllegalStateException("The parameter client of " + node + " is closed");
        }
        return (ServiceClient<Q, R>) clients.computeIfAbsent(
                service, _ -> caller.client(node + "/" + service, type, QosProfiles.PARAMETERS));
    }
}
