package dev.gyre.recorder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.Qos;
import dev.gyre.internal.recorder.Tally;
import dev.gyre.internal.recorder.mcap.Channel;
import dev.gyre.internal.recorder.mcap.Mcaps;
import dev.gyre.internal.recorder.mcap.Mcaps.Message;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BagConverterTest {
    private static final ConvertOptions ALL = ConvertOptions.defaults();

    /** As Jazzy's rosbag2 writes it. */
    private static final String LATCHED =
            "- history: keep_last\n  depth: 2\n  reliability: reliable\n  durability: transient_local";

    @TempDir
    Path directory;

    private Path output;

    @BeforeEach
    void nameTheOutput() {
        output = directory.resolve("out");
    }

    @Test
    void bagsAreMergedByTimeAndFiltered() {
        List<Path> inputs = List.of(bag("a", "", 1, 4, 5), bag("b", "", 2, 3, 6), bag("c", "", 2));

        BagConverter converter =
                convert(inputs, ALL.selection(BagSelection.all().topics(List.of("/[ab]"))));

        assertThat(Mcaps.read(output)).extracting(Message::fill).containsExactly(1, 2, 3, 4, 5, 6);
        assertThat(converter.tallies()).containsExactly(new Tally("/a", 3, 0), new Tally("/b", 3, 0));
    }

    @Test
    void anExcerptBeginsWithWhatLatchedTopicsHeld() {
        List<Path> inputs = List.of(bag("map", LATCHED, 1, 2, 3), bag("scan", "", 4, 11, 15, 16));

        convert(
                inputs,
                ALL.selection(
                        BagSelection.all().startOffset(Duration.ofNanos(10)).duration(Duration.ofNanos(5))));

        assertThat(Mcaps.read(output))
                .map(message -> message.fill() + "@" + message.logTimeNs())
                .containsExactly("2@11", "3@11", "11@11", "15@15");
    }

    @Test
    void anExcerptLacksLatchedMessagesThatHadOutlivedTheirLifespan() {
        Path log = bag("log", LATCHED + "\n  lifespan: {sec: 0, nsec: 5}", 1, 5, 6, 20);

        convert(List.of(log), ALL.selection(BagSelection.all().startOffset(Duration.ofNanos(10))));

        assertThat(Mcaps.read(output)).extracting(Message::fill).containsExactly(6, 20);
    }

    @Test
    void namedPoliciesBecomeTheNumbersThatItsMetadataVersionHas() throws IOException {
        convert(List.of(bag("map", LATCHED, 1)), ALL);

        assertThat(Files.readString(output, StandardCharsets.ISO_8859_1))
                .contains("durability: 1")
                .doesNotContain("transient_local");
        assertThat(Bag.open(output).channels().getFirst().qos().depth()).isEqualTo(2);
    }

    @Test
    void aKilledRecordingOfTheFirstReleaseIsRepairedAndPlaysAsItDid() throws IOException {
        Path killed = directory.resolve("killed.mcap");
        try (InputStream in = new GZIPInputStream(getClass().getResourceAsStream("first-killed.mcap.gz"))) {
            Files.copy(in, killed);
        }

        assertThat(convert(List.of(killed), ALL).damage()).isEmpty();

        assertThat(Bag.open(output).isFinished()).isTrue();
        assertThat(contentsOf(output)).isNotEmpty().isEqualTo(contentsOf(killed));
    }

    @Test
    void whatPrecedesDamageIsKeptAndTheOtherInputsGoOn() throws IOException {
        List<Message> messages = Mcaps.series(9, 300_000);
        Path damaged = Mcaps.write(directory.resolve("damaged.mcap"), messages);
        byte[] bytes = Files.readAllBytes(damaged);
        bytes[1_000_000] ^= 1;
        Files.write(damaged, bytes);

        BagConverter converter = convert(List.of(damaged, bag("late", "", 2000)), ALL);

        assertThat(converter.damage()).singleElement().asString().contains("damaged at byte");
        assertThat(Mcaps.read(output)).extracting(Message::logTimeNs).containsExactly(1000L, 1001L, 1002L, 2000L);
    }

    @Test
    void attachmentsAndOtherProgramsMetadataAreKeptAndIndexed() throws IOException {
        Path first = directory.resolve("first.mcap");
        convert(List.of(Mcaps.writeAuxiliary(directory.resolve("extras.mcap")), bag("a", "", 1, 2)), ALL);
        Files.move(output, first);

        assertThat(convert(List.of(first), ALL).damage()).isEmpty();

        assertThat(Mcaps.read(output)).extracting(Message::fill).containsExactly(1, 2);
        assertThat(Mcaps.indexedAuxiliary(output))
                .containsExactly(
                        "counts 1 3",
                        "[7, 5, 8, camera.yaml, text/yaml] [7, 5, camera.yaml, text/yaml, 8] 42",
                        "[serial]",
                        "[]",
                        "[serialized_metadata]");
    }

    @Test
    void damageThatMayHideAttachmentsIsReportedAndCostsNoMessage() throws IOException {
        Path input = bag("a", "", 1, 2);
        byte[] bytes = Files.readAllBytes(input);
        // The opcode of the first record, which the index does not lead to.
        bytes[8] = 0;
        Files.write(input, bytes);

        BagConverter converter = convert(List.of(input), ALL);

        assertThat(converter.damage()).singleElement().asString().contains("at byte 8", "attachments");
        assertThat(Mcaps.read(output)).hasSize(2);
    }

    @Test
    void anInputIsNeverReplacedNorAnOutputForNothing() throws IOException {
        ConvertOptions forced = ALL.output(BagWriterOptions.defaults().overwrite(true));
        Path input = bag("a", "", 1);
        Path link = Files.createSymbolicLink(directory.resolve("link.mcap"), input);
        Files.writeString(output, "precious");

        for (Path same : List.of(input, link, directory)) {
            assertThatThrownBy(() -> BagConverter.open(List.of(input), same, forced))
                    .hasMessageContaining("would replace the input");
        }
        assertThatThrownBy(() -> convert(List.of(input), ALL)).hasMessageEndingWith("it exists already");
        assertThatThrownBy(() -> convert(
                        List.of(input), forced.selection(BagSelection.all().exclude(List.of("/a")))))
                .hasMessageContaining("no topic");
        assertThatThrownBy(() -> convert(List.of(directory.resolve("absent")), forced))
                .isInstanceOf(BagException.class);
        assertThat(output).hasContent("precious");
        assertThat(Mcaps.read(input)).hasSize(1);
    }

    private BagConverter convert(List<Path> inputs, ConvertOptions options) {
        try (var converter = BagConverter.open(inputs, output, options)) {
            assertThat(converter.convert(Qos.INFINITE)).isFalse();
            return converter;
        }
    }

    /** Each message is filled with its time. */
    private Path bag(String name, String qos, int... times) {
        List<Message> messages = new ArrayList<>();
        for (int time : times) {
            messages.add(new Message(time, time % 256, 8));
        }
        var channel = new Channel("/" + name, "cdr", Mcaps.SCHEMA, Map.of("offered_qos_profiles", qos));
        return Mcaps.write(directory.resolve(name + ".mcap"), channel, messages);
    }

    private static List<List<Object>> contentsOf(Path bag) {
        List<List<Object>> contents = new ArrayList<>();
        try (BagCursor cursor = Bag.open(bag).messages()) {
            while (cursor.next()) {
                byte[] payload = new byte[cursor.payload().capacity()];
                cursor.payload().getBytes(0, payload);
                BagChannel channel = cursor.channel();
                contents.add(List.of(
                        channel.topic(),
                        channel.definition(),
                        channel.qos(),
                        cursor.sequenceNumber(),
                        cursor.logTimeNs(),
                        cursor.publishTimeNs(),
                        HexFormat.of().formatHex(payload)));
            }
        }
        return contents;
    }
}
