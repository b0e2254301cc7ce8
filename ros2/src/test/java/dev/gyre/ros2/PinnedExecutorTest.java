package dev.gyre.ros2;

import static dev.gyre.ros2.RosSystem.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.gyre.DutyCycle;
import dev.gyre.WriteResult;
import dev.gyre.ros2.std_msgs.msg.Int64;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

@EnabledOnOs(OS.LINUX)
class PinnedExecutorTest {
    @RegisterExtension
    final RosSystem system = new RosSystem();

    private final String allCpus = cpusOfThisThread();
    private final String cpu = allCpus.replaceFirst("\\D.*", "");

    @Test
    void theOnlyExecutorIsPinnedWithoutAChoice() throws Exception {
        Ros ros = openPinned();
        Node node = ros.node("control");

        system.spin(ros, node);

        assertThat(resultOf(cpusOfCallbacks(node))).isEqualTo(cpu);
    }

    @Test
    void theChosenExecutorIsPinnedThoughAnotherSpinsFirst() throws Exception {
        assumeFalse(cpu.equals(allCpus), "pinning shows only with several CPUs");
        Ros ros = openPinned();
        Node control = ros.node("control");
        Node logging = ros.node("logging");
        NodeExecutor other = ros.executor(logging);
        NodeExecutor pinned = ros.pinnedExecutor(control);

        system.inBackground(other::spin);
        assertThat(resultOf(cpusOfCallbacks(logging))).isEqualTo(allCpus);
        system.inBackground(pinned::spin);

        assertThat(resultOf(cpusOfCallbacks(control))).isEqualTo(cpu);
        assertThat(resultOf(cpusOfCallbacks(logging))).isEqualTo(allCpus);
    }

    @Test
    void aBusyExecutorReceivesBesideThePinnedOneAndAfterIt() throws Exception {
        Ros ros = openPinned();
        NodeExecutor pinned = ros.pinnedExecutor();
        Node logging = ros.node("logging");
        var spin = system.inBackground(pinned::spin);
        system.inBackground(ros.executor(logging)::busySpin);
        assertThat(resultOf(cpusOnReceiving(logging, "beside"))).isEqualTo(allCpus);

        pinned.close();
        spin.awaitEnd();

        assertThat(resultOf(cpusOnReceiving(logging, "after"))).isEqualTo(allCpus);
    }

    @Test
    void twoExecutorsWithoutAChoiceAreRefused() {
        Ros ros = openPinned();
        ros.executor();

        assertThatIllegalStateException().isThrownBy(ros::executor).withMessageContaining("pinnedExecutor");
    }

    @Test
    void aSecondChoiceIsRefused() {
        Ros ros = openPinned();
        ros.pinnedExecutor();

        assertThatIllegalStateException().isThrownBy(ros::pinnedExecutor).withMessageContaining("already");
    }

    @Test
    void aChoiceAfterAnotherExecutorHasRunIsRefused() throws Exception {
        Ros ros = openPinned();
        system.inBackground(ros.executor()::spinOnce).awaitEnd();

        assertThatIllegalStateException().isThrownBy(ros::pinnedExecutor).withMessageContaining("has run");
    }

    @Test
    void aChoiceIsRefusedIfExecutorsDoNotRunTheDutyCycle() {
        assertThatIllegalStateException()
                .isThrownBy(system.open()::pinnedExecutor)
                .withMessageContaining("DutyCycle.application()");
    }

    private Ros openPinned() {
        RosOptions options = system.options();
        DutyCycle dutyCycle = DutyCycle.application().pinnedTo(Integer.parseInt(cpu));
        return system.open(
                options.participant(options.participant().sharedMemory(false).dutyCycle(dutyCycle)));
    }

    private Future<String> cpusOnReceiving(Node node, String topic) {
        var cpus = new CompletableFuture<String>();
        node.subscription(topic, Int64.TYPE, QosProfiles.LATCHED, (_, _) -> cpus.complete(cpusOfThisThread()));
        var publisher = system.open().node("talker").publisher(topic, Int64.TYPE, QosProfiles.LATCHED);
        assertThat(publisher.write(new Int64())).isEqualTo(WriteResult.WRITTEN);
        return cpus;
    }

    private static Future<String> cpusOfCallbacks(Node node) {
        var cpus = new CompletableFuture<String>();
        node.timer(Duration.ofMillis(10), () -> cpus.complete(cpusOfThisThread()));
        return cpus;
    }

    private static String cpusOfThisThread() {
        try {
            return Files.readString(Path.of("/proc/thread-self/status"))
                    .replaceFirst("(?s).*Cpus_allowed_list:\\s*(\\S+).*", "$1");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
