package dev.gyre.ros2;

import static dev.gyre.ros2.RosSystem.PATIENCE;
import static dev.gyre.ros2.RosSystem.next;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.gyre.cdr.ServiceType;
import dev.gyre.ros2.rcl_interfaces.msg.ListParametersResult;
import dev.gyre.ros2.rcl_interfaces.msg.Parameter;
import dev.gyre.ros2.rcl_interfaces.msg.ParameterDescriptor;
import dev.gyre.ros2.rcl_interfaces.msg.ParameterEvent;
import dev.gyre.ros2.rcl_interfaces.msg.ParameterType;
import dev.gyre.ros2.rcl_interfaces.msg.ParameterValue;
import dev.gyre.ros2.rcl_interfaces.msg.SetParametersResult;
import dev.gyre.ros2.rcl_interfaces.srv.DescribeParameters;
import dev.gyre.ros2.rcl_interfaces.srv.DescribeParametersRequest;
import dev.gyre.ros2.rcl_interfaces.srv.GetParameterTypes;
import dev.gyre.ros2.rcl_interfaces.srv.GetParameterTypesRequest;
import dev.gyre.ros2.rcl_interfaces.srv.GetParameters;
import dev.gyre.ros2.rcl_interfaces.srv.GetParametersRequest;
import dev.gyre.ros2.rcl_interfaces.srv.ListParameters;
import dev.gyre.ros2.rcl_interfaces.srv.ListParametersRequest;
import dev.gyre.ros2.rcl_interfaces.srv.SetParameters;
import dev.gyre.ros2.rcl_interfaces.srv.SetParametersAtomically;
import dev.gyre.ros2.rcl_interfaces.srv.SetParametersAtomicallyRequest;
import dev.gyre.ros2.rcl_interfaces.srv.SetParametersRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ParametersTest {
    @RegisterExtension
    final RosSystem system = new RosSystem();

    static Parameter setting(String name, long value) {
        var setting = new Parameter();
        setting.name = name;
        setting.value.type = ParameterType.PARAMETER_INTEGER;
        setting.value.integerValue = value;
        return setting;
    }

    private Node spinningArm() {
        Ros ros = system.open();
        Node arm = ros.node("arm");
        system.spin(ros, arm);
        return arm;
    }

    private <Q, R> R ask(String service, ServiceType<Q, R> type, Q request) throws Exception {
        return system.open().node("tool").client("/arm/" + service, type).call(request, PATIENCE);
    }

    @Test
    void argumentsAndFilesGiveTheFirstValues(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("arm.yaml"), """
                /robot_a/arm:
                  ros__parameters:
                    rate: 500
                    joints: [hip, knee]
                    pid: {p: 1.5}
                """);
        Node arm = system.open("--params-file", file.toString(), "-p", "rate:=1000", "-r", "__ns:=/robot_a")
                .node("arm");

        assertThat(arm.parameter("rate", 10L, ParameterRules.none().readOnly()).get())
                .isEqualTo(1000);
        assertThat(arm.parameter("joints", new String[0]).get()).containsExactly("hip", "knee");
        assertThat(arm.parameter("pid.p", 0.0).get()).isEqualTo(1.5);
        assertThat(arm.parameter("frame", "base").get()).isEqualTo("base");
    }

    @Test
    void anArgumentThatBreaksTheRulesIsRefused() {
        Node arm = system.open("-p", "gain:=high", "-p", "rate:=0").node("arm");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> arm.parameter("gain", 1.0))
                .withMessageContainingAll("gain", "double", "string");
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> arm.parameter("rate", 10L, ParameterRules.none().range(1, 100)))
                .withMessageContaining("from 1 to 100");
    }

    @Test
    void anotherNodeSetsWhatTheRulesAllow() throws Exception {
        Node arm = spinningArm();
        List<Long> changes = new CopyOnWriteArrayList<>();
        arm.parameter("rate", 10L, ParameterRules.none().range(1, 100))
                .require(rate -> rate % 2 == 0, "even")
                .onChange(changes::add);
        arm.parameter("serial", 7L, ParameterRules.none().readOnly());
        arm.parameter("frame", "base");
        var request = new SetParametersRequest();
        request.parameters = List.of(
                setting("rate", 20),
                setting("rate", 200),
                setting("rate", 21),
                setting("serial", 8),
                setting("frame", 1),
                setting("nothing", 1));

        List<SetParametersResult> results = ask("set_parameters", SetParameters.TYPE, request).results;

        assertThat(results)
                .extracting(result -> result.successful)
                .containsExactly(true, false, false, false, false, false);
        assertThat(results.get(2).reason).contains("even");
        assertThat(changes).containsExactly(20L);
    }

    @Test
    void anAtomicSetChangesAllOrNothing() throws Exception {
        Node arm = spinningArm();
        NodeParameter<Long> low = arm.parameter("low", 1);
        NodeParameter<Long> high =
                arm.parameter("high", 2L, ParameterRules.none().range(0, 9));
        var request = new SetParametersAtomicallyRequest();

        request.parameters = List.of(setting("low", 5), setting("high", 10));
        assertThat(ask("set_parameters_atomically", SetParametersAtomically.TYPE, request).result.successful)
                .isFalse();
        assertThat(List.of(low.get(), high.get())).containsExactly(1L, 2L);

        request.parameters = List.of(setting("low", 5), setting("high", 9));
        assertThat(ask("set_parameters_atomically", SetParametersAtomically.TYPE, request).result.successful)
                .isTrue();
        assertThat(List.of(low.get(), high.get())).containsExactly(5L, 9L);
    }

    @Test
    void anotherNodeListsReadsAndDescribes() throws Exception {
        Node arm = spinningArm();
        arm.parameter("pid.p", 1.5, ParameterRules.none().description("gain").range(0.0, 2.0));
        arm.parameter("pid.limits.torque", new double[] {1, 2});
        arm.parameter("enabled", true);

        var list = new ListParametersRequest();
        list.prefixes = List.of("pid");
        ListParametersResult listed = ask("list_parameters", ListParameters.TYPE, list).result;
        assertThat(listed.names).containsExactly("pid.limits.torque", "pid.p");
        assertThat(listed.prefixes).containsExactlyInAnyOrder("pid", "pid.limits");

        var get = new GetParametersRequest();
        get.names = listed.names;
        List<ParameterValue> values = ask("get_parameters", GetParameters.TYPE, get).values;
        assertThat(values.get(0).doubleArrayValue).containsExactly(1, 2);
        assertThat(values.get(1).doubleValue).isEqualTo(1.5);

        var types = new GetParameterTypesRequest();
        types.names = List.of("enabled", "nothing");
        assertThat(ask("get_parameter_types", GetParameterTypes.TYPE, types).types)
                .containsExactly(ParameterType.PARAMETER_BOOL, ParameterType.PARAMETER_NOT_SET);

        var describe = new DescribeParametersRequest();
        describe.names = List.of("pid.p");
        ParameterDescriptor descriptor = ask("describe_parameters", DescribeParameters.TYPE, describe)
                .descriptors
                .getFirst();
        assertThat(descriptor.description).isEqualTo("gain");
        assertThat(descriptor.floatingPointRange.getFirst().toValue).isEqualTo(2.0);
    }

    @Test
    void declaringAndChangingArePublished() {
        Ros ros = system.open();
        Node arm = ros.node("arm");
        var events = ros.node("tool", NodeOptions.defaults().standardServices(false))
                .subscription("/parameter_events", ParameterEvent.TYPE, QosProfiles.PARAMETER_EVENTS);
        assertThat(events.waitForMatch(1, PATIENCE)).isTrue();

        long beforeNs = ros.participant().wallClockNs();
        arm.parameter("rate", 10).set(20L);

        ParameterEvent declared = next(events, event -> event.copyTo(null));
        assertThat(declared.node).isEqualTo("/arm");
        assertThat(Times.toNanos(declared.stamp)).isCloseTo(beforeNs, within(PATIENCE.toNanos()));
        assertThat(declared.newParameters).containsExactly(setting("rate", 10));
        assertThat(next(events, event -> event.copyTo(null)).changedParameters).containsExactly(setting("rate", 20));
    }
}
