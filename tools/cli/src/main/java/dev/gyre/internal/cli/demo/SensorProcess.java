package dev.gyre.internal.cli.demo;

import dev.gyre.ParticipantOptions;
import dev.gyre.internal.cli.common.CommandFailure;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/**
 * The child that runs {@link Sensors}. It lives while its standard input is open, so it ends with this process, however
 * that ends.
 */
final class SensorProcess implements AutoCloseable {
    private static final long EXIT_TIMEOUT_SECONDS = 6;

    private final Process process;

    private SensorProcess(Process process) {
        this.process = process;
    }

    static SensorProcess start(ParticipantOptions options) {
        var builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Sensors.class.getName(),
                        Integer.toString(options.domain()),
                        options.domainTag(),
                        options.transport().name(),
                        Boolean.toString(options.sharedMemory()))
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.INHERIT);
        try {
            return new SensorProcess(builder.start());
        } catch (IOException e) {
            throw CommandFailure.notDone("cannot start a second JVM: " + e.getMessage());
        }
    }

    long pid() {
        return process.pid();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Lets the child finish. It succeeds if everything that it wrote was acknowledged. */
    boolean finish() {
        try {
            process.getOutputStream().close();
            return process.waitFor(EXIT_TIMEOUT_SECONDS, TimeUnit.SECONDS) && process.exitValue() == 0;
        } catch (IOException e) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
