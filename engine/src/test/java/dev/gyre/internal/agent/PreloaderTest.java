package dev.gyre.internal.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PreloaderTest {
    /** A stale name costs only time, so a few may wait. The classes of lambdas are only in the jar. */
    @ParameterizedTest
    @EnumSource
    void nineInTenOfTheListedClassesStillExist(Preloader preloader) throws IOException {
        List<String> names = Stream.of(Preloader.namesIn(preloader.list))
                .filter(name -> !name.contains("Lambdas$"))
                .toList();

        assertThat(names.stream()
                        .filter(name -> ClassLoader.getSystemResource(name.replace('.', '/') + ".class") == null))
                .as("classes that have gone since `bench/run classes` was run")
                .hasSizeLessThan(names.size() / 10);
    }
}
