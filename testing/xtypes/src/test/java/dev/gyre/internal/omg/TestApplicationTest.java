package dev.gyre.internal.omg;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Runs applications as the suite does, but as threads, on loopback. */
class TestApplicationTest {
    private static final String WRITER = "-P -y plant::Tank -J @written.json";
    private static final String READER = "-S -y plant::later::Tank ";

    private final String topic = "tank" + System.nanoTime();
    private final List<Run> runs = new ArrayList<>();

    private record Run(TestApplication application, Thread thread, BlockingQueue<String> lines) {
        /** The next line that starts so. */
        String await(String start) throws InterruptedException {
            List<String> others = new ArrayList<>();
            while (true) {
                String line = lines.poll(60, SECONDS);
                assertThat(line).as("%s after %s", start, others).isNotNull();
                if (line.startsWith(start)) {
                    return line;
                }
                assertThat(others).as(start).hasSizeLessThan(30);
                others.add(line);
            }
        }
    }

    @AfterEach
    void stop() throws InterruptedException {
        runs.forEach(run -> run.application.stop());
        for (Run run : runs) {
            run.thread.join();
        }
    }

    @Test
    void aSampleIsComparedWithTheSubscribersFile() throws InterruptedException {
        Run same = start(READER + "-J @missing.json -V @expected.xml");
        Run lastBitDiffers = start(READER + "-J @other.json -V @expected.xml");
        Run writer = start(WRITER);

        writer.await("Create topic: " + topic);
        writer.await("Create writer for topic");
        writer.await("on_publication_matched()");
        same.await("Create reader for topic: " + topic);
        assertThat(same.await("sample_received()")).contains("name=nort", "level=HIGH");
        assertThat(same.await("Received")).isEqualTo("Received sample is the same as loaded");
        assertThat(lastBitDiffers.await("Received")).isEqualTo("Received sample is not the same as loaded");
    }

    @Test
    void bothSidesReportTypesThatThePolicyRefuses() throws InterruptedException {
        for (Run run : List.of(start(WRITER), start(READER + "--ignore-member-names d"))) {
            assertThat(run.await("on_inconsistent_topic")).contains("does not ignore member names");
        }
    }

    @Test
    void aTypeWithoutInformationCannotBeValidated() throws InterruptedException {
        start(WRITER + " --disable-type-info");

        assertThat(start("-S -y plant::Tank --force-type-validation t").await("on_inconsistent_topic"))
                .contains("forces type validation");
    }

    @Test
    void anUnknownTypeIsNamed() throws InterruptedException {
        assertThat(start("-P -y plant::Pump").await("failed")).endsWith("there is no type plant::Pump");
    }

    /** An {@code @} stands for the folder of the files. */
    private Run start(String arguments) {
        BlockingQueue<String> lines = new LinkedBlockingQueue<>();
        var application = new TestApplication(lines::add);
        String[] words = "%s -t %s -X @types.xml -x 2 --localhost -d 231"
                .formatted(arguments, topic)
                .replace("@", "src/test/resources/")
                .split(" ", -1);
        var run = new Run(application, Thread.ofPlatform().start(() -> application.run(words)), lines);
        runs.add(run);
        return run;
    }
}
