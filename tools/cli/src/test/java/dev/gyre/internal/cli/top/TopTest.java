package dev.gyre.internal.cli.top;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.internal.cli.Processes;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Program;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Between real processes. */
@EnabledOnOs(OS.LINUX)
class TopTest {
    @RegisterExtension
    final Processes processes = new Processes();

    @ParameterizedTest
    @CsvSource({"shm, ''", "socket, --no-shm"})
    void itFollowsAReaderThatRunsStopsAndDies(String transport, String options) {
        Program publisher = processes.gyre("shapes -P -t Square -r -k 1 --write-period 1 " + options);
        Program subscriber = processes.gyre("shapes -S -t Square -r -k 5 --read-period 10 " + options);
        long pid = subscriber.handle().pid();
        Program top = top("--json --interval 0.2 --pid %d --pid %d"
                .formatted(pid, publisher.handle().pid()));

        JsonNode reader = await(
                top,
                "reader",
                line -> line.path("taken_per_s").asDouble() > 0
                        && line.hasNonNull("p50_us")
                        && line.hasNonNull("e2e_p50_us")
                        && line.path("samples_per_s").asDouble() > 0
                        && line.path("transports").toString().equals("[\"" + transport + "\"]"));
        assertThat(reader.path("pid").asLong()).isEqualTo(pid);
        assertThat(reader.path("topic").asText()).isEqualTo("Square");
        assertThat(reader.path("domain").asInt()).isEqualTo(processes.domain());
        assertThat(reader.path("capacity").asInt()).isEqualTo(5);
        assertThat(reader.path("p50_us").asDouble())
                .isBetween(0.001, reader.path("max_us").asDouble());

        subscriber.signal("STOP");
        JsonNode stopped = await(
                top,
                "participant",
                line -> line.path("stopped").asBoolean()
                        && (transport.equals("shm") || line.path("socket_bytes").asLong() > 0));
        assertThat(stopped.path("pid").asLong()).isEqualTo(pid);
        int writersDepth = transport.equals("shm") ? 0 : 1; // What is in a ring is in its reader's row.
        await(
                top,
                "writer",
                line -> line.at("/losses/replaced").asLong() > 100
                        && line.path("queue_depth").asInt() == writersDepth);
        if (transport.equals("shm")) {
            await(
                    top,
                    "reader",
                    line -> line.at("/losses/overrun").asLong() > 100
                            && line.path("oldest_age_us").asLong() > 300_000
                            && line.path("queue_depth").asInt() > 5);
        }

        Path file =
                Path.of("/dev/shm/gyre-" + stopped.path("guid").asText().replaceAll("\\P{XDigit}", "") + ".metrics");
        assertThat(file).exists();
        subscriber.close();
        top.await("the dead reader to go", _ -> {
            List<JsonNode> lines = top.jsonLines();
            long lastWhole = lines.getLast().path("frame").asLong() - 1;
            return lines.stream()
                    .noneMatch(line -> line.path("pid").asLong() == pid
                            && line.path("frame").asLong() >= lastWhole);
        });
        publisher.terminate().awaitExit();
        assertThat(file).as("swept").doesNotExist();
        assertThat(top.terminate().awaitExit()).isZero();
    }

    @Test
    void itServesPrometheusOnLoopbackAlone(@TempDir Path empty) throws IOException {
        Program publisher = processes.gyre("shapes -P -t Square --write-period 10");
        Program top = top("--serve 0 --pid " + publisher.handle().pid());
        top.await("its address", _ -> top.errors().contains("/metrics"));
        URI url = URI.create(top.errors().replaceAll("(?s).*(http:\\S+).*", "$1"));

        var written = Pattern.compile("gyre_write_seconds_count\\{.*role=\"writer\",topic=\"Square\"} [1-9]");
        top.await("a write", _ -> written.matcher(scrape(url)).find());
        URLConnection binary = url.toURL().openConnection();
        binary.setRequestProperty(
                "Accept", "application/vnd.google.protobuf;proto=io.prometheus.client.MetricFamily;encoding=delimited");
        binary.getInputStream().close();
        assertThat(binary.getContentType()).contains("protobuf");
        // A listener on every address would hold the port on this other one of loopback's too.
        new ServerSocket(url.getPort(), 1, InetAddress.ofLiteral("127.0.0.2")).close();

        Program second = top("--serve " + url.getPort() + " --directory " + empty);
        assertThat(second.awaitExit()).isEqualTo(1);
        assertThat(second.errors()).hasLineCount(1).contains("cannot listen on port " + url.getPort());
        assertThat(top.terminate().awaitExit()).isZero();
    }

    @Test
    void withNoProcessItSaysSoAndFails(@TempDir Path empty) {
        Program top = top("--once --interval 0.01 --directory " + empty);
        assertThat(top.awaitExit()).isEqualTo(1);
        assertThat(top.output()).isEmpty();
        assertThat(top.errors()).hasLineCount(1).contains("no Gyre process", empty.toString());
    }

    @Test
    void onATerminalItDrawsInPlaceAndPutsAllBack(@TempDir Path empty) {
        String top = Commands.gyre("top --interval 0.1 --directory " + empty).stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" "));
        var builder = new ProcessBuilder(
                "script", "-qec", "a=$(stty -g); " + top + " && [ $a = $(stty -g) ] && echo restored", "/dev/null");
        builder.environment().put("TERM", "xterm");
        builder.environment().put("SHELL", "/bin/sh");
        Program terminal = processes.start(builder);

        terminal.await("two frames", _ -> terminal.output().split("\033\\[H", -1).length > 2);
        assertThat(terminal.tell("q").awaitSuccess().output())
                .containsSubsequence("\033[?1049h", "q quits", "no Gyre process", "\033[?1049l", "restored");
    }

    private static String scrape(URI url) {
        try (InputStream in = url.toURL().openStream()) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Program top(String arguments) {
        return processes.start(new ProcessBuilder(Commands.gyre("top " + arguments)));
    }

    private static JsonNode await(Program top, String kind, Predicate<JsonNode> condition) {
        Predicate<JsonNode> isWanted = line -> line.path("kind").asText().equals(kind) && condition.test(line);
        top.await("a " + kind, _ -> top.jsonLines().stream().anyMatch(isWanted));
        return top.jsonLines().stream().filter(isWanted).findFirst().orElseThrow();
    }
}
