package dev.gyre.ros2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.ros2.rcl_interfaces.msg.ParameterType;
import dev.gyre.ros2.rcl_interfaces.msg.ParameterValue;
import dev.gyre.ros2.rcl_interfaces.srv.GetParameters;
import dev.gyre.ros2.rcl_interfaces.srv.GetParametersResponse;
import dev.gyre.ros2.testing.TestRos;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ParameterClientTest {
    private static final Duration LIMIT = Duration.ofSeconds(1);

    @AutoClose
    private final TestRos ros = TestRos.open("--ros-args", "-r", "__ns:=/robot", "-p", "port:=/dev/ttyS0");

    private final Node motor = ros.node("motor");
    private final NodeParameter<Double> speed =
            motor.parameter("limits.speed", 0.5, ParameterRules.none().range(0.0, 2.0));
    private final NodeParameter<long[]> gears = motor.parameter("gears", new long[] {1, 2});
    private final Node tool = ros.node("tool");
    private final ParameterClient client = tool.parameterClient("motor");

    @Test
    void listsReadsAndDescribes() throws Exception {
        assertThat(client.node()).isEqualTo("/robot/motor");
        assertThat(client.list(LIMIT)).containsExactly("gears", "limits.speed", "use_sim_time");
        assertThat(client.list(List.of("limits"), LIMIT)).containsExactly("limits.speed");
        assertThat(client.get("limits.speed", Double.class, LIMIT)).contains(0.5);
        assertThat(client.get("none", Double.class, LIMIT)).isEmpty();
        assertThatIllegalArgumentException().isThrownBy(() -> client.get("gears", Double.class, LIMIT));
        assertThat(client.describe(List.of("none", "limits.speed"), LIMIT))
                .hasSize(1)
                .hasEntrySatisfying(
                        "limits.speed",
                        speed -> assertThat(speed.floatingPointRange.getFirst().toValue)
                                .isEqualTo(2.0));
    }

    @Test
    void setsAllOrEach() throws Exception {
        Map<String, Object> values = Map.of("limits.speed", 3.0, "gears", new long[] {3});

        assertThatIllegalArgumentException()
                .isThrownBy(() -> client.setAtomically(values, LIMIT))
                .withMessage("/robot/motor refused: Parameter limits.speed must be from 0.0 to 2.0, not 3.0");
        assertThat(gears.get()).containsExactly(1, 2);

        var results = client.setEach(values, LIMIT);
        assertThat(results.get("gears").successful).isTrue();
        assertThat(results.get("limits.speed").successful).isFalse();
        assertThat(gears.get()).containsExactly(3);

        client.set("limits.speed", 1.5, LIMIT);
        assertThat(speed.get()).isEqualTo(1.5);
    }

    @Test
    void setsAnIntegerFromALiteral() throws Exception {
        NodeParameter<Long> poles = motor.parameter("poles", 4);

        client.set("poles", 8, LIMIT);

        assertThat(poles.get()).isEqualTo(8);
    }

    @Test
    void findsWhatThereIsInANodeThatAnswersNothingIfOneNameIsUnknown() throws Exception {
        tool.service("rclcpp/get_parameters", GetParameters.TYPE, request -> {
            var response = new GetParametersResponse();
            var value = new ParameterValue();
            value.type = ParameterType.PARAMETER_BOOL;
            response.values = request.names.equals(List.of("known")) ? List.of(value) : List.of();
            return response;
        });

        assertThat(tool.parameterClient("rclcpp").get(List.of("unknown", "known"), LIMIT))
                .isEqualTo(Map.of("known", false));
    }

    @Test
    void aMissingNodeTimesOut() {
        assertThatThrownBy(() -> tool.parameterClient("/none").list(LIMIT)).isInstanceOf(TimeoutException.class);
    }

    @Test
    void aRequiredParameterComesFromTheArguments() {
        assertThat(motor.requiredParameter("port", String.class).get()).isEqualTo("/dev/ttyS0");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> tool.requiredParameter("port", Long.class))
                .withMessageContaining("is of type integer, not string");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> motor.requiredParameter("baud", Long.class))
                .withMessageContaining("/robot/motor needs the parameter baud, of type integer: give it with");
    }
}
