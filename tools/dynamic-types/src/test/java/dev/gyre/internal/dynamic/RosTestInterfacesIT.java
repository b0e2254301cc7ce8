package dev.gyre.internal.dynamic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.internal.typegen.Sources;
import dev.gyre.internal.typegen.java.JavaGenerator;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.model.Type;
import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The interfaces with which ROS 2 tests its own generators, from Debian's ros2-test-interface-files. */
class RosTestInterfacesIT {
    private static final Path INTERFACES = Path.of("/usr/share/test_interface_files");

    private final Model model = Sources.read(List.of(INTERFACES), List.of());

    @Test
    void everyInterfaceCompilesWithoutWarningsAndItsFormsAgree(@TempDir Path out) throws Exception {
        List<Path> files = JavaGenerator.generate(model, "", out);
        Stream<String> options = Stream.of("-Xlint:all", "-Werror", "-proc:none", "-d", out.toString());
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        errors,
                        Stream.concat(options, files.stream().map(Path::toString))
                                .toArray(String[]::new));
        assertThat(status).as("%s", errors).isZero();

        try (URLClassLoader loader = new URLClassLoader(new URL[] {out.toUri().toURL()})) {
            for (Type.Declared type : model.types()) {
                Class<?> plain = loader.loadClass(String.join(".", type.name().modules()) + "."
                        + type.name().simple().replace("_", ""));
                Forms<?, ?, ?> forms = Forms.of(plain, (Aggregate) type);
                forms.assertAgreeOnDefaults(DataRepresentation.XCDR1);
                forms.assertAgreeOn(1, DataRepresentation.XCDR1, ByteOrder.LITTLE_ENDIAN);
            }
        }
    }

    @Test
    void defaultsAreThoseDeclared() {
        assertThat(defaults("Strings"))
                .containsEntry("string_value_default4", "Hello'world!")
                .containsEntry("bounded_string_value_default5", "Hello\"world!");
        assertThat(defaults("WStrings")).containsEntry("wstring_value_default3", "ハローワールド");
        assertThat(Notation.JSON.format(defaults("UnboundedSequences")))
                .contains("\"uint64_values_default\":[0,1,18446744073709551615]")
                .contains("\"string_values_default\":[\"\",\"max value\",\"min value\"]");
    }

    private Map<String, Object> defaults(String name) {
        var type = TreeType.of(model.find("test_interface_files/msg/" + name).orElseThrow());
        return Trees.of(Payloads.view(type, Payloads.encode(type, Map.of(), DataRepresentation.XCDR1)));
    }
}
