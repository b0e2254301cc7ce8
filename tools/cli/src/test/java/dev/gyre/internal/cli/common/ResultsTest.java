package dev.gyre.internal.cli.common;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.gyre.internal.cli.common.Results.Event;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResultsTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    @Test
    void jsonIsOneObjectALine() {
        printRun(new JsonResults(out));

        assertThat(out.toString(US_ASCII)).isEqualTo("""
                {"event":"progress","second":1,"p50_us":0.050}
                {"event":"progress","second":2,"p50_us":1234.999}
                {"event":"summary","transport":"nio","lost":0}
                """);
    }

    @Test
    void textIsATableAndThenAList() {
        printRun(new TextResults(out));

        assertThat(out.toString(US_ASCII)).isEqualTo("""
                     second     p50_us
                          1      0.050
                          2   1234.999

                transport                   nio
                lost                        0
                """);
    }

    @Test
    void printingMakesNoGarbageAfterTheFirstTime() {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        OutputStream nowhere = OutputStream.nullOutputStream();
        for (Results results : List.of(new JsonResults(nowhere), new TextResults(nowhere))) {
            printRun(results);
            long before = threads.getCurrentThreadAllocatedBytes();
            printRun(results);
            assertThat(threads.getCurrentThreadAllocatedBytes() - before).isZero();
        }
    }

    private static void printRun(Results results) {
        results.begin(Event.PROGRESS).count("second", 1).micros("p50_us", 50).print();
        results.begin(Event.PROGRESS)
                .count("second", 2)
                .micros("p50_us", 1_234_999)
                .print();
        results.begin(Event.SUMMARY).word("transport", "nio").count("lost", 0).print();
    }
}
