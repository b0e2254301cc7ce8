package dev.gyre.internal.ros2.parameter;

import dev.gyre.cdr.ServiceType;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.rcl_interfaces.msg.Parameter;
import dev.gyre.ros2.rcl_interfaces.msg.ParameterDescriptor;
import dev.gyre.ros2.rcl_interfaces.msg.ParameterValue;
import dev.gyre.ros2.rcl_interfaces.msg.SetParametersResult;
import dev.gyre.ros2.rcl_interfaces.srv.DescribeParameters;
import dev.gyre.ros2.rcl_interfaces.srv.DescribeParametersRequest;
import dev.gyre.ros2.rcl_interfaces.srv.DescribeParametersResponse;
import dev.gyre.ros2.rcl_interfaces.srv.GetParameterTypes;
import dev.gyre.ros2.rcl_interfaces.srv.GetParameterTypesRequest;
import dev.gyre.ros2.rcl_interfaces.srv.GetParameterTypesResponse;
import dev.gyre.ros2.rcl_interfaces.srv.GetParameters;
import dev.gyre.ros2.rcl_interfaces.srv.GetParametersRequest;
import dev.gyre.ros2.rcl_interfaces.srv.GetParametersResponse;
import dev.gyre.ros2.rcl_interfaces.srv.ListParameters;
import dev.gyre.ros2.rcl_interfaces.srv.ListParametersRequest;
import dev.gyre.ros2.rcl_interfaces.srv.ListParametersResponse;
import dev.gyre.ros2.rcl_interfaces.srv.SetParameters;
import dev.gyre.ros2.rcl_interfaces.srv.SetParametersAtomically;
import dev.gyre.ros2.rcl_interfaces.srv.SetParametersAtomicallyRequest;
import dev.gyre.ros2.rcl_interfaces.srv.SetParametersAtomicallyResponse;
import dev.gyre.ros2.rcl_interfaces.srv.SetParametersRequest;
import dev.gyre.ros2.rcl_interfaces.srv.SetParametersResponse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The six services through which other nodes and ROS's tools reach a node's parameters. */
public final class ParameterServices {
    private final Parameters parameters;

    private ParameterServices(Parameters parameters) {
        this.parameters = parameters;
    }

    public static void offer(Node node, Parameters parameters) {
        var services = new ParameterServices(parameters);
        offer(node, "~/get_parameters", GetParameters.TYPE, services::get);
        offer(node, "~/get_parameter_types", GetParameterTypes.TYPE, services::getTypes);
        offer(node, "~/set_parameters", SetParameters.TYPE, services::setEach);
        offer(node, "~/set_parameters_atomically", SetParametersAtomically.TYPE, services::setAll);
        offer(node, "~/describe_parameters", DescribeParameters.TYPE, services::describe);
        offer(node, "~/list_parameters", ListParameters.TYPE, services::list);
    }

    private static <Q, R> void offer(Node node, String name, ServiceType<Q, R> type, Function<Q, R> handler) {
        node.asyncService(
                name,
                type,
                QosProfiles.PARAMETERS,
                request -> CompletableFuture.completedFuture(handler.apply(request)));
    }

    private GetParametersResponse get(GetParametersRequest request) {
        var response = new GetParametersResponse();
        response.values = request.names.stream().map(this::valueOf).toList();
        return response;
    }

    private GetParameterTypesResponse getTypes(GetParameterTypesRequest request) {
        var response = new GetParameterTypesResponse();
        response.types = new byte[request.names.size()];
        for (int i = 0; i < response.types.length; i++) {
            response.types[i] = valueOf(request.names.get(i)).type;
        }
        return response;
    }

    private SetParametersResponse setEach(SetParametersRequest request) {
        var response = new SetParametersResponse();
        request.parameters.forEach(parameter -> response.results.add(set(List.of(parameter))));
        return response;
    }

    private SetParametersAtomicallyResponse setAll(SetParametersAtomicallyRequest request) {
        var response = new SetParametersAtomicallyResponse();
        response.result = set(request.parameters);
        return response;
    }

    private DescribeParametersResponse describe(DescribeParametersRequest request) {
        var response = new DescribeParametersResponse();
        for (String name : request.names) {
            ParameterDescriptor descriptor =
                    parameters.find(name).map(Declared::describe).orElseGet(ParameterDescriptor::new);
            descriptor.name = name;
            response.descriptors.add(descriptor);
        }
        return response;
    }

    private ListParametersResponse list(ListParametersRequest request) {
        var response = new ListParametersResponse();
        response.result.names = parameters.names().stream()
                .filter(name -> isListed(name, request))
                .toList();
        response.result.prefixes = response.result.names.stream()
                .filter(name -> name.contains("."))
                .map(name -> name.substring(0, name.lastIndexOf('.')))
                .distinct()
                .toList();
        return response;
    }

    private static boolean isListed(String name, ListParametersRequest request) {
        if (request.prefixes.isEmpty()) {
            return isWithin(name, request.depth);
        }
        return request.prefixes.stream()
                .anyMatch(prefix -> name.equals(prefix)
                        || (name.startsWith(prefix + ".")
                                && isWithin(name.substring(prefix.length() + 1), request.depth)));
    }

    private static boolean isWithin(String name, long depth) {
        return depth == ListParametersRequest.DEPTH_RECURSIVE
                || Long.compareUnsigned(name.chars().filter(c -> c == '.').count(), depth) < 0;
    }

    private ParameterValue valueOf(String name) {
        return parameters
                .find(name)
                .map(found -> ValueKind.toMessage(found.get()))
                .orElseGet(ParameterValue::new);
    }

    private SetParametersResult set(List<Parameter> wanted) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (Parameter parameter : wanted) {
            Optional<Object> value = ValueKind.valueOf(parameter.value);
            if (value.isEmpty()) {
                var refusal = new SetParametersResult();
                refusal.reason = "Parameter " + parameter.name + " cannot be deleted";
                return refusal;
            }
            values.put(parameter.name, value.orElseThrow());
        }
        return parameters.setForPeer(values);
    }
}
