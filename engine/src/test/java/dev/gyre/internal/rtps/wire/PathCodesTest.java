package dev.gyre.internal.rtps.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.DataPath;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PathCodesTest {
    @ParameterizedTest
    @CsvSource({
        "0, PENDING",
        "1, SHARED_MEMORY",
        "2, UDP_TURNED_OFF",
        "3, UDP_OTHER_VENDOR",
        "4, UDP_OTHER_HOST",
        "5, UDP_OTHER_USER",
        "6, UDP_OTHER_CONTAINER",
        "7, UDP_OTHER_VERSION",
        "8, UDP_NO_SPACE",
        "9, UDP_UNAVAILABLE",
        "10, UDP_NO_DESCRIPTORS"
    })
    void releasedCodesKeepTheirMeaning(int code, DataPath path) {
        assertThat(PathCodes.pathOf(code)).isEqualTo(path);
    }

    @ParameterizedTest
    @EnumSource
    void noTwoPathsShareACode(DataPath path) {
        assertThat(PathCodes.pathOf(PathCodes.codeOf(path))).isEqualTo(path);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 100, Integer.MAX_VALUE})
    void anUnknownCodeMeansUdp(int code) {
        assertThat(PathCodes.pathOf(code)).isEqualTo(DataPath.UDP_UNAVAILABLE);
    }
}
