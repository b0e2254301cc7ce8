package dev.gyre.internal.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.internal.metrics.Counters;
import org.junit.jupiter.api.Test;

class AgentErrorsTest {
    private static final RuntimeException ERROR = new IllegalStateException("meant by the test");
    private static final long LIMIT_NS = AgentErrors.MAX_FAILING_NS;

    private final Counters counters = new Counters();
    private final AgentErrors errors = new AgentErrors("an agent", counters);

    @Test
    void anAgentThatGetsNothingDoneForTooLongCannotCarryOn() {
        assertThat(errors.isRecoverable(ERROR, 1)).isTrue();
        errors.onCycleCompleted();
        assertThat(errors.isRecoverable(ERROR, LIMIT_NS + 1)).isTrue();
        counters.add(Counter.DATAGRAMS_RECEIVED, 1);
        assertThat(errors.isRecoverable(ERROR, 2 * LIMIT_NS + 1)).isTrue();
        assertThat(errors.isRecoverable(new OutOfMemoryError(), 3 * LIMIT_NS + 1))
                .isTrue();
        assertThat(errors.isRecoverable(ERROR, 3 * LIMIT_NS + 1)).isFalse();
    }
}
