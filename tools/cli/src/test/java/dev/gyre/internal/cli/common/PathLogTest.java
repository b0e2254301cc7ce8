package dev.gyre.internal.cli.common;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.DataPath;
import dev.gyre.Guid;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PathLogTest {
    private static final Guid NEAR = new Guid(1, 0x102);
    private static final Guid FAR = new Guid(2, 0x102);

    private final List<String> explanations = new ArrayList<>();
    private final PathLog log = new PathLog(explanations::add);

    @Test
    void onlySettledPathsOfThoseAskedAboutCount() {
        log.note(NEAR, DataPath.PENDING);
        assertThat(log.hasOnlyShared(_ -> true)).isFalse();

        log.note(NEAR, DataPath.SHARED_MEMORY);
        assertThat(log.hasOnlyShared(_ -> true)).isTrue();

        log.note(FAR, DataPath.UDP_OTHER_HOST);
        assertThat(log.hasOnlyShared(_ -> true)).isFalse();
        assertThat(log.hasOnlyShared(NEAR.participant()::equals)).isTrue();
    }

    @Test
    void explainsOnceWhatCouldHaveSharedMemory() {
        log.note(FAR, DataPath.UDP_OTHER_HOST);
        log.note(FAR, DataPath.UDP_OTHER_VENDOR);
        log.note(NEAR, DataPath.UDP_NO_SPACE);
        log.note(NEAR.withEntityId(0x202), DataPath.UDP_NO_SPACE);

        assertThat(explanations).singleElement().asString().endsWith(DataPath.UDP_NO_SPACE.description());
    }
}
