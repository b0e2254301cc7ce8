package dev.gyre.ros2;

import static dev.gyre.ros2.RosSystem.PATIENCE;
import static dev.gyre.ros2.RosSystem.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.ros2.rcl_interfaces.msg.Log;
import dev.gyre.ros2.rcl_interfaces.msg.SetParametersResult;
import dev.gyre.ros2.rcl_interfaces.srv.SetParameters;
import dev.gyre.ros2.rcl_interfaces.srv.SetParametersRequest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ParameterListenersTest {
    @RegisterExtension
    final RosSystem system = new RosSystem();

    private final Ros ros = system.open();
    private final Node arm = ros.node("arm");
    private final NodeParameter<Long> limit = arm.parameter("limit", 1);
    private final List<Long> told = new CopyOnWriteArrayList<>();

    @Test
    void aChangeDuringASlowListenerIsToldAfterItAndDoesNotWaitForIt() throws Exception {
        var isListening = new CompletableFuture<Boolean>();
        var mayGoOn = new CompletableFuture<Boolean>();
        limit.onChange(value -> {
            if (isListening.complete(true)) {
                mayGoOn.join();
            }
            told.add(value);
        });
        var first = system.inBackground(() -> limit.set(2L));
        resultOf(isListening);

        system.inBackground(() -> limit.set(3L)).awaitEnd();
        mayGoOn.complete(true);
        first.awaitEnd();

        assertThat(told).containsExactly(2L, 3L);
        assertThat(limit.get()).isEqualTo(3);
    }

    @Test
    void whenAListenerCorrectsTheValueTheOthersEndOnTheCorrection() {
        limit.onChange(value -> {
                    if (value > 10) {
                        limit.set(10L);
                    }
                })
                .onChange(told::add);

        limit.set(50L);

        assertThat(told).containsExactly(50L, 10L);
    }

    @Test
    void whatAListenerThrowsComesOutOfSetAfterTheOthersAreTold() {
        limit.onChange(value -> told.add(10 / value)).onChange(told::add);

        assertThatThrownBy(() -> limit.set(0L)).isInstanceOf(ArithmeticException.class);
        limit.set(5L);

        assertThat(told).containsExactly(0L, 2L, 5L);
    }

    @Test
    void anotherNodeIsToldThatItsValueIsSetThoughAListenerFailed() throws Exception {
        limit.onChange(value -> told.add(10 / value)).onChange(told::add);
        var rosout = arm.subscription("/rosout", Log.TYPE, QosProfiles.ROSOUT);
        system.spin(ros, arm);

        SetParametersResult result = setRemotely(0);

        assertThat(result.successful).isTrue();
        assertThat(result.reason).contains("listener", "ArithmeticException");
        assertThat(limit.get()).isZero();
        assertThat(RosSystem.next(rosout, log -> log.copyTo(null)).msg).contains("limit", "ArithmeticException");
        assertThat(setRemotely(5).reason).isEmpty();
        assertThat(told).containsExactly(0L, 2L, 5L);
    }

    @Test
    void anotherNodeIsRefusedIfATestThrows() throws Exception {
        limit.require(value -> 10 % value == 0, "a divisor of 10").onChange(told::add);
        system.spin(ros, arm);

        SetParametersResult result = setRemotely(0);

        assertThat(result.successful).isFalse();
        assertThat(result.reason).contains("ArithmeticException");
        assertThat(limit.get()).isEqualTo(1);
        assertThat(setRemotely(5).successful).isTrue();
        assertThat(told).containsExactly(5L);
    }

    private SetParametersResult setRemotely(long value) throws Exception {
        var request = new SetParametersRequest();
        request.parameters.add(ParametersTest.setting("limit", value));
        return system.open()
                .node("tool")
                .client("/arm/set_parameters", SetParameters.TYPE)
                .call(request, PATIENCE)
                .results
                .getFirst();
    }
}
