package dev.gyre.exhaustion;

import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.DataPath;
import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Program;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Reading;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.CloseHelper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** A child process is short of descriptors or of heap, while there are endpoints to match. */
@EnabledOnOs(OS.LINUX)
class ExhaustionTest {
    private static final int MAX_DESCRIPTORS = 256;
    private static final Qos QOS = Qos.reliable().keepAll();

    @Test
    void sharedMemoryLeavesDescriptorsForTheApplication() {
        try (Program child = start(ManyWriters.class, "")) {
            assertThat(child.awaitSuccess().errors()).contains(DataPath.UDP_NO_DESCRIPTORS.description());
        }
    }

    @Test
    void whatMatchesWhileThereAreNoDescriptorsUsesUdpAndLaterMatchesShareMemoryAgain() {
        try (Program child = start(NoDescriptors.class, "")) {
            assertThat(child.awaitSuccess().errors()).contains(DataPath.UDP_NO_DESCRIPTORS.description());
        }
    }

    @Test
    void peersThatComeAndGoWhileTheHeapKeepsRunningOutAreKnownAfterwards() {
        ParticipantOptions options = Loopback.options();
        List<Participant> peers = new ArrayList<>();
        try (Program child = start(FullHeap.class, options.domainTag())) {
            child.await("its start", program -> program.output().contains("ready"));
            List<DataWriter<Reading, ?>> writers = new ArrayList<>();
            while (writers.size() < FullHeap.WRITERS) {
                if (writers.size() % 10 == 0) {
                    peers.add(Participant.open(options));
                }
                writers.add(writer(peers.getLast(), QOS));
                var passing = writer(peers.getLast(), QOS);
                LockSupport.parkNanos(FullHeap.SHORTAGE.toNanos() / FullHeap.WRITERS);
                passing.close();
            }
            writeOneEach(writers);
            child.awaitSuccess();
        } finally {
            CloseHelper.closeAll(peers);
        }
    }

    private static Program start(Class<?> main, String argument) {
        List<String> command =
                new ArrayList<>(List.of("sh", "-c", "ulimit -n " + MAX_DESCRIPTORS + " && exec \"$@\"", "sh"));
        List<String> options = List.of(
                "-cp", System.getProperty("java.class.path"), "-Xmx48m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
        command.addAll(Commands.java(options, main.getName(), argument));
        return Program.start(command).patience(Duration.ofMinutes(2));
    }

    private static void writeOneEach(List<DataWriter<Reading, ?>> writers) {
        for (int i = 0; i < writers.size(); i++) {
            awaitMatch(writers.get(i), 1);
            write(writers.get(i), 0, i + 1);
        }
    }

    /** Returns the writers, each of which has delivered a sample. */
    private static List<DataWriter<Reading, ?>> addWriters(
            Participant participant, int count, DataReader<Reading.View> reader) {
        List<DataWriter<Reading, ?>> writers = IntStream.range(0, count)
                .<DataWriter<Reading, ?>>mapToObj(_ -> writer(participant, QOS))
                .toList();
        writeOneEach(writers);
        assertThat(take(reader, count)).containsExactlyInAnyOrderElementsOf(range(1, count));
        return writers;
    }

    private static List<FileInputStream> takeAllDescriptors() {
        List<FileInputStream> files = new ArrayList<>();
        try {
            while (files.size() < MAX_DESCRIPTORS) {
                files.add(new FileInputStream("/dev/null"));
            }
        } catch (FileNotFoundException _) {
            // That was the last.
        }
        return files;
    }

    static final class ManyWriters {
        public static void main(String[] args) {
            ParticipantOptions options = Loopback.options(Medium.SHARED_MEMORY);
            try (Participant publisher = Participant.open(options);
                    Participant subscriber = Participant.open(options)) {
                var reader = reader(subscriber, QOS);
                var writers = addWriters(publisher, MAX_DESCRIPTORS, reader);
                Loopback.await("settled paths", () -> !reader.paths().containsValue(DataPath.PENDING));
                assertThat(reader.paths().values()).containsOnly(DataPath.SHARED_MEMORY, DataPath.UDP_NO_DESCRIPTORS);

                List<FileInputStream> files = takeAllDescriptors();
                CloseHelper.closeAll(files);
                assertThat(files).hasSizeGreaterThanOrEqualTo(MAX_DESCRIPTORS / 4);

                CloseHelper.closeAll(writers);
                Loopback.await("the writers' end", () -> reader.matched() == 0);
                LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
                Medium.SHARED_MEMORY.checkCarries(
                        addWriters(publisher, 1, reader).getFirst());
            }
        }
    }

    static final class NoDescriptors {
        public static void main(String[] args) throws IOException, ClassNotFoundException {
            loadClassesOfDirectories();
            ParticipantOptions options = Loopback.options(Medium.SHARED_MEMORY);
            try (Participant publisher = Participant.open(options);
                    Participant subscriber = Participant.open(options)) {
                var first = reader(subscriber, QOS);
                var early = addWriters(publisher, 1, first).getFirst();

                List<FileInputStream> files = takeAllDescriptors();
                var second = reader(subscriber, QOS);
                var meanwhile = writer(publisher, QOS);
                awaitMatch(early, 2);
                awaitMatch(meanwhile, 2);
                write(early, 0, 1);
                write(meanwhile, 0, 2);
                List<Long> taken = take(second, 2);
                LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
                CloseHelper.closeAll(files);

                assertThat(taken).containsExactlyInAnyOrder(1L, 2L);
                assertThat(second.paths().values()).containsOnly(DataPath.UDP_NO_DESCRIPTORS);
                first.close();
                Medium.SHARED_MEMORY.checkCarries(
                        addWriters(publisher, 1, second).getFirst());
            }
        }

        /** A user's jars stay open, but each class of a build's directories takes a descriptor to load. */
        private static void loadClassesOfDirectories() throws IOException, ClassNotFoundException {
            for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
                Path root = Path.of(entry);
                try (Stream<Path> paths = root.endsWith("classes") ? Files.walk(root) : Stream.empty()) {
                    for (Path path : paths.filter(each -> each.toString().endsWith(".class"))
                            .toList()) {
                        String name = root.relativize(path).toString().replace('/', '.');
                        Class.forName(name.replaceFirst("\\.class$", ""), false, ClassLoader.getSystemClassLoader());
                    }
                }
            }
        }
    }

    static final class FullHeap {
        static final int WRITERS = 30;
        static final Duration SHORTAGE = Duration.ofSeconds(3);

        private static final int CHUNK_LENGTH = 16 << 10;
        private static final byte[][] CHUNKS = new byte[4096][];

        public static void main(String[] args) {
            try (Participant participant = Participant.open(Loopback.options().domainTag(args[0]))) {
                var reader = reader(participant, QOS);
                try (Participant rehearsal = Participant.open(Loopback.options().domainTag(args[0]))) {
                    addWriters(rehearsal, 1, reader);
                }
                System.out.println("ready");
                keepFillingTheHeap();

                assertThat(take(reader, WRITERS)).containsExactlyInAnyOrderElementsOf(range(1, WRITERS));
                Loopback.await("the passing writers' end", () -> reader.matched() == WRITERS);
            }
        }

        /** It gives a little back each time, so that the agents start on work that they may not be able to finish. */
        private static void keepFillingTheHeap() {
            var random = new Random(1);
            int held = 0;
            long endNs = System.nanoTime() + SHORTAGE.toNanos();
            while (System.nanoTime() < endNs) {
                try {
                    while (held < CHUNKS.length) {
                        CHUNKS[held] = new byte[CHUNK_LENGTH];
                        held++;
                    }
                } catch (OutOfMemoryError _) {
                    for (int freed = random.nextInt(40); freed > 0; freed--) {
                        CHUNKS[--held] = null;
                    }
                }
                LockSupport.parkNanos(random.nextInt(20_000_000));
            }
            while (held > 0) {
                CHUNKS[--held] = null;
            }
        }
    }
}
