package dev.gyre.internal.cli.demo;

import dev.gyre.ParticipantData;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.cli.common.CommandFailure;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/**
 * The child that runs {@link Sensors}. It lives while its standard input is open, so it ends with this process, however
 * that ends.
 */
final class SensorProcess implements AutoCloseable {
    private static final long EXIT_TIMEOUT_SECONDS = 6;

    private final Process process;

    /** In the user data of its participant, to tell it from others that publish the same topics. */
    private final String mark;

    private SensorProcess(Process process, String mark) {
        this.mark = mark;
        this.process = process;
    }

    static SensorProcess start(ParticipantOptions options, String distro) {
        String mark = "demo=" + UUID.randomUUID() + ";";
        var builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Sensors.class.getName(),
                        Integer.toString(options.domain()),
                        mark,
                        distro,
                        options.transport().name(),
                        Boolean.toString(options.sharedMemory()),
                        options.sharedMemoryGroup().orElse(""))
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.INHERIT);
        try {
            return new SensorProcess(builder.start(), mark);
        } catch (IOException e) {
            throw CommandFailure.notDone("cannot start a second JVM: " + e.getMessage());
        }
    }

    long pid() {
        return process.pid();
    }

    boolean owns(ParticipantData participant) {
        return new String(participant.userData(), StandardCharsets.US_ASCII).contains(mark);
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Lets the child finish, and returns whether it ended well. */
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
