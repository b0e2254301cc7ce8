package dev.gyre.internal.dynamic;

import static org.assertj.core.api.Assertions.assertThat;

import constructs.Collections;
import constructs.Defaults;
import constructs.Derived;
import constructs.Everything;
import constructs.Mutable;
import constructs.Open;
import constructs.Primitives;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.spi.Schema;
import dev.gyre.internal.cdr.SampleFilter;
import dev.gyre.internal.cdr.Shape;
import dev.gyre.internal.filter.CdrFilter;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import org.agrona.concurrent.UnsafeBuffer;

class FilterAgreementTest {
    @Provide
    Arbitrary<Schema> schemas() {
        return Arbitraries.of(
                Primitives.SCHEMA,
                Collections.SCHEMA,
                Derived.SCHEMA,
                Mutable.SCHEMA,
                Open.SCHEMA,
                Defaults.SCHEMA,
                Everything.SCHEMA,
                keys.Hashed.SCHEMA);
    }

    @Property(seed = "4", tries = 1000)
    void aFilterAgreesWithAnEvaluationOfTheTree(
            @ForAll("schemas") Schema schema,
            @ForAll long seed,
            @ForAll DataRepresentation representation,
            @ForAll boolean bigEndian) {
        var type = TreeType.of(schema);
        Shape.Aggregate shape = (Shape.Aggregate) schema;
        RandomTrees trees = new RandomTrees(seed);
        List<Map<String, Object>> samples = List.of(trees.members(shape), trees.members(shape));
        ByteOrder order = bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        List<UnsafeBuffer> payloads = samples.stream()
                .map(sample -> new UnsafeBuffer(Payloads.encode(type, sample, representation, order)))
                .toList();
        RandomFilters filters = new RandomFilters(~seed, shape, samples.getFirst());
        for (int round = 0; round < 12; round++) {
            filters.parameters.clear();
            RandomFilters.Filter expected = filters.filter(Math.max(0, round - 8));
            SampleFilter filter = CdrFilter.of(type, expected.text(), filters.parameters);
            for (int i = 0; i < samples.size(); i++) {
                boolean accepted =
                        filter.accepts(payloads.get(i), 0, payloads.get(i).capacity());
                assertThat(accepted)
                        .as("%s with %s on %s", expected.text(), filters.parameters, samples.get(i))
                        .isEqualTo(expected.meaning().test(samples.get(i)));
                Statistics.collect(accepted);
            }
        }
        Statistics.coverage(answers -> answers.check(true).percentage(share -> share > 25 && share < 75));
    }
}
