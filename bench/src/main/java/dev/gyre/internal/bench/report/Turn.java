package dev.gyre.internal.bench.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * One contender's turn at a scenario, as it is saved. It has either figures or a failure.
 *
 * @param failure the first line of what went wrong
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Turn(
        int round,
        String contender,
        Scenario scenario,
        @Nullable Figures figures,
        @Nullable String failure) {
    /**
     * A stream has no times.
     *
     * @param lineBeforeNs a cache line's round trip between the two CPUs, just before the turn
     * @param compilingShare the most of its CPU that either end's JIT compilers took
     * @param allocatedBytesPerSample that of the end which allocated more, or null if neither has a Java heap
     * @param dataPathBytesPerSample the same, for the thread that writes and takes and Gyre's data agent alone
     * @param cpuShare the share of a core that the busier process used, or null unless both sleep between pings
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Figures(
            double samplesPerSecond,
            double p50Us,
            double p99Us,
            long lineBeforeNs,
            long lineAfterNs,
            double compilingShare,
            @Nullable Double allocatedBytesPerSample,
            @Nullable Double dataPathBytesPerSample,
            @Nullable Double cpuShare) {}
}
