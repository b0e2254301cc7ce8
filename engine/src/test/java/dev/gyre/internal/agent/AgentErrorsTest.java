package dev.gyre.internal.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.internal.metrics.Counters;
import org.junit.jupiter.api.Test;

class AgentErrorsTest {
    private static final long LIMIT_NS = AgentErrors.MAX_FAILING_NS;

    private final RuntimeException error = new IllegalStateException("meant by the test");
    private final Counters counters = new Counters();
    private final AgentErrors errors = new AgentErrors("an agent", counters);

    @Test
    void anAgentThatGetsNothingDoneForTooLongCannotCarryOn() {
        assertThat(errors.isRecoverable(error, 1)).isTrue();
        errors.onCycleCompleted();
        assertThat(errors.isRecoverable(error, LIMIT_NS + 1)).isTrue();
        counters.add(Counter.DATAGRAMS_RECEIVED, 1);
        assertThat(errors.isRecoverable(error, 2 * LIMIT_NS + 1)).isTrue();
        assertThat(errors.isRecoverable(new OutOfMemoryError(), 3 * LIMIT_NS + 1))
                .isTrue();
        assertThat(errors.isRecoverable(error, 3 * LIMIT_NS + 1)).isFalse();
    }
}
