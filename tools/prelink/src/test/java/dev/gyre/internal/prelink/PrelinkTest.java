package dev.gyre.internal.prelink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrelinkTest {
    @TempDir
    Path output;

    private Path input;

    @BeforeEach
    void prelinkTheseTests() throws Exception {
        input = Path.of(
                Sites.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        Files.createFile(output.resolve("Stale.class"));
        Prelink.main(new String[] {input.toString(), output.toString()});
    }

    @Test
    void rewrittenCodeGivesTheResultsThatTheJvmsOwnLinkingGives() throws Exception {
        try (var loader = new URLClassLoader(new URL[] {output.toUri().toURL()}, null)) {
            var rewritten = (Supplier<?>)
                    loader.loadClass(Sites.class.getName()).getConstructor().newInstance();

            assertThat(rewritten.get()).isEqualTo(new Sites().get());
        }
    }

    @Test
    void leavesTheJvmNothingToLinkButText() throws IOException {
        assertThat(dynamicCallsIn(input)).contains("get", "typeSwitch", "equals", "hashCode");
        assertThat(dynamicCallsIn(output)).containsOnly("toString", "makeConcatWithConstants");
    }

    @Test
    void keepsNothingOfAnEarlierBuild() {
        assertThat(output.resolve("Stale.class")).doesNotExist();
    }

    private static List<String> dynamicCallsIn(Path directory) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.filter(file -> file.toString().endsWith(".class"))
                    .flatMap(file -> ClassFile.of().parse(read(file)).methods().stream())
                    .flatMap(method -> method.code().stream())
                    .flatMap(code -> code.elementStream())
                    .filter(InvokeDynamicInstruction.class::isInstance)
                    .map(site -> ((InvokeDynamicInstruction) site).name().stringValue())
                    .toList();
        }
    }

    private static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
