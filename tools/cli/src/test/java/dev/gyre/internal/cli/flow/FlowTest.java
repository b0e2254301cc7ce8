package dev.gyre.internal.cli.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.StringReader;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class FlowTest {
    private static final long MS = 1_000_000;

    @Test
    void percentilesAreThoseOfTheSortedTimesOnBothSidesOfZero() {
        var random = new Random(19);
        long[] times = random.longs(2000, -20 * MS, 50 * MS).toArray();
        var distribution = new Distribution();
        Arrays.stream(times).forEach(distribution::add);
        Arrays.sort(times);

        for (int perMille : new int[] {1, 100, 280, 500, 990, 999, 1000}) {
            long exact = times[2 * perMille - 1];
            assertThat(distribution.percentile(perMille / 10.0)).isCloseTo(exact, within(Math.abs(exact) / 1000));
        }
    }

    /** A drain gives its own start as the arrival of what is written while it runs. */
    @Test
    void anArrivalThatIsDatedBeforeTheWriteBlamesNoClock() {
        var measurement = new Measurement();
        measurement.add(30 * MS, 64, 20 * MS, 10 * MS, 11 * MS);
        assertThat(measurement.total().figures())
                .containsEntry("age_ms", new BigDecimal("1.000"))
                .doesNotContainKey("clock_skew_ms");
    }

    @Test
    void onlyTheWaitForTheStartIsLeftOutOfTheTotal() {
        var measurement = new Measurement();
        long[] waitsMs = {200, 190, 1, 7, 1};
        for (int i = 0; i < waitsMs.length; i++) {
            measurement.add((200 + 10L * i) * MS, 64, i * MS * 10, i * MS * 10, waitsMs[i] * MS);
            if (i > 0) {
                measurement.onCaughtUp();
            }
        }
        assertThat(measurement.total().figures())
                .containsEntry("samples", 5L)
                .containsEntry("rate_hz", new BigDecimal("100.000"))
                .containsEntry("max_age_ms", new BigDecimal("7.000"));
    }

    @Test
    void aLongTimelineKeepsItsOneSpikeWhereItWas() {
        var timeline = new Timeline();
        for (long second = 0; second < 86_400; second++) {
            timeline.add(second * 1000 * MS, second == 777 ? 99 : 1);
        }
        List<Timeline.Slice> slices = timeline.slices();
        assertThat(slices).hasSizeBetween(256, 512).allMatch(slice -> slice.min() == 1);
        assertThat(slices)
                .filteredOn(slice -> slice.max() == 99)
                .singleElement()
                .satisfies(slice -> assertThat(slice.timeNs() / 1e9).isCloseTo(777, within(86_400 / 512.0)));
    }

    @Test
    void anAxisHoldsItsTimesAndHasAFewDistinctLabels() {
        var random = new Random(19);
        for (int i = 0; i < 2000; i++) {
            long min = random.nextLong(1L << random.nextInt(61)) * (random.nextBoolean() ? 1 : -1);
            long max = min + random.nextLong(1L << random.nextInt(61));
            Axis axis = Axis.ofTimes(min, max);
            assertThat(axis.low())
                    .isLessThanOrEqualTo(Math.max((double) min, axis.isLogarithmic() ? 1000 : (double) min)
                            + 1e-9 * Math.abs((double) min));
            assertThat(axis.high()).isGreaterThanOrEqualTo(max - 1e-9 * Math.abs((double) max));
            assertThat(axis.ticks().stream().map(Axis.Tick::label))
                    .hasSizeBetween(2, 9)
                    .doesNotHaveDuplicates()
                    .allMatch(label -> label.length() <= 11);
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 0, ''", "2, 300000, ''", "500, -5000000000, ahead", "500, 1790000000000000000, behind"})
    void thePlotIsWellFormedAndANameStaysText(int samples, long transitNs, String clock) throws Exception {
        var measurement = new Measurement();
        for (long i = 0; i < samples; i++) {
            long receptionNs = 1_790_000_000_000_000_000L + i * 10 * MS;
            measurement.add(i * 10 * MS, 64, receptionNs - transitNs, receptionNs, 0);
        }
        measurement.endInterval(samples * MS * 10, 1, 0);

        String svg = FlowPlot.of("</text><script>a('&%s\033\uffff')</script>]]>", measurement);
        Document document =
                DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new InputSource(new StringReader(svg)));
        String text = document.getDocumentElement().getTextContent();
        assertThat(document.getElementsByTagName("script").getLength()).isZero();
        assertThat(text).contains("</text><script>a('&%s\\u001b\ufffd')</script>]]>", "1 lost", clock);
        assertThat(text.contains("clock")).isEqualTo(!clock.isEmpty());
        assertThat(svg).doesNotContain("NaN", "Infinity");
    }
}
