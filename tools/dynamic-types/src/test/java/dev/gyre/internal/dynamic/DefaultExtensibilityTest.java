package dev.gyre.internal.dynamic;

import static org.assertj.core.api.Assertions.assertThat;

import defaults.Marked;
import defaults.Unmarked;
import dev.gyre.cdr.dynamic.DynamicType;
import org.junit.jupiter.api.Test;

class DefaultExtensibilityTest {
    @Test
    void thePluginsDefaultHoldsOnlyForTypesWithNoAnnotation() {
        assertThat(DynamicType.of(Unmarked.TYPE).toIdl())
                .contains("@appendable")
                .doesNotContain("@final");
        assertThat(DynamicType.of(Marked.TYPE).toIdl()).contains("@final").doesNotContain("@appendable");
    }
}
