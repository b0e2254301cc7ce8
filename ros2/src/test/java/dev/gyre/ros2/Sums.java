package dev.gyre.ros2;

import dev.gyre.ros2.example_interfaces.srv.AddTwoInts;
import dev.gyre.ros2.example_interfaces.srv.AddTwoIntsRequest;
import dev.gyre.ros2.example_interfaces.srv.AddTwoIntsResponse;

/** The service that the tests call. */
final class Sums {
    static final String SERVICE = "add";

    private Sums() {}

    static AddTwoIntsRequest request(long a, long b) {
        var request = new AddTwoIntsRequest();
        request.a = a;
        request.b = b;
        return request;
    }

    static AddTwoIntsResponse add(AddTwoIntsRequest request) {
        var response = new AddTwoIntsResponse();
        response.sum = request.a + request.b;
        return response;
    }

    static ServiceClient<AddTwoIntsRequest, AddTwoIntsResponse> clientOf(Node node) {
        return node.client(SERVICE, AddTwoInts.TYPE);
    }
}
