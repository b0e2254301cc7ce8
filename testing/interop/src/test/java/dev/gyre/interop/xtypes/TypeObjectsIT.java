package dev.gyre.interop.xtypes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cdr.DataType;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.typegen.Sources;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.xtypes.Descriptors;
import dev.gyre.internal.xtypes.IdlPrinter;
import dev.gyre.internal.xtypes.TypeCollector;
import dev.gyre.internal.xtypes.TypeDescriptor;
import dev.gyre.internal.xtypes.TypeDialect;
import dev.gyre.internal.xtypes.TypeGraph;
import dev.gyre.internal.xtypes.TypeIdentifier;
import dev.gyre.internal.xtypes.TypeInformation;
import dev.gyre.internal.xtypes.TypeObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Gyre's compiler and Cyclone DDS's make the same TypeObjects and identifiers of the same IDL. */
@Execution(ExecutionMode.CONCURRENT)
class TypeObjectsIT {
    private static final TypeDialect DIALECT =
            Idlc.COMMAND.equals("idlc") ? TypeDialect.CYCLONE_0_10 : TypeDialect.STANDARD;

    @ParameterizedTest
    @CsvSource({"described, 20", "plain, 5", "extensible, 3", "keyed, 3"})
    void aGeneratedClassAnnouncesWhatIdlcDoes(String file, int atLeast) throws IOException {
        Path idl = Path.of("src/test/types", file + ".idl");
        var idlc = new Idlc(idl);
        assertThat(idlc.information).hasSizeGreaterThanOrEqualTo(atLeast);

        Map<String, Aggregate> types = typesOf(idl);
        SoftAssertions.assertSoftly(softly -> idlc.information.forEach((name, information) -> {
            TypeDescriptor generated = generated(types.get(name));
            softly.assertThat(hex(generated.objects())).as(name).containsAllEntriesOf(hex(idlc.objects(name)));
            softly.assertThat(roots(generated.identifiers(DIALECT)))
                    .as(name)
                    .isEqualTo(roots(TypeInformation.read(information, false)));
            if (DIALECT == TypeDialect.CYCLONE_0_10) {
                softly.assertThat(generated.information(DIALECT)).as(name).isEqualTo(information);
            }
        }));
    }

    /** Only Cyclone's development branch describes recursive types, and annotated discriminators and elements. */
    @Test
    @EnabledIfSystemProperty(named = "gyre.idlc", matches = ".+")
    void recursiveTypesHaveTheComponentsThatIdlcGivesThem(@TempDir Path directory) throws IOException {
        Path idl = Files.writeString(directory.resolve("recursive.idl"), """
                @final struct Leaf { wchar letter; wstring<3> word; @try_construct(TRIM) string<2> cut[2]; };
                struct Tree;
                @final struct Tree { Leaf leaf; sequence<Tree> children; };
                union Value;
                typedef sequence<Value> Values;
                @appendable struct Pair { string name; @external Value value; };
                @mutable union Value switch (long) { case 0: Leaf leaf; case 1: Values list; case 2: sequence<Pair> pairs; };
                @final struct Document { Value root; Tree index; };
                @appendable enum Side { LEFT, RIGHT };
                @appendable union Turn switch (@try_construct(USE_DEFAULT) Side) { case LEFT: long angle; };
                @appendable union Slot switch (@key long) { case 1: sequence<@try_construct(TRIM) string<2> > names; };""");
        var idlc = new Idlc(idl);
        assertThat(idlc.information).hasSize(7);
        idlc.information.forEach((name, information) -> {
            var ours = new TypeDescriptor(Descriptors.of(typesOf(idl).get(name)).toArray(String[]::new));
            TypeInformation theirs = TypeInformation.read(information, false);
            assertThat(hex(ours.objects())).as(name).containsAllEntriesOf(hex(idlc.objects(name)));
            assertThat(TypeCollector.collect(theirs.best(), idlc.objects(name)).identifier())
                    .isEqualTo(ours.identifiers(DIALECT).best());
        });
    }

    @Test
    void idlThatIsPrintedFromIdlcsObjectsCompilesToThemAgain(@TempDir Path directory) throws IOException {
        var idlc = new Idlc(Files.copy(Path.of("src/test/types/described.idl"), directory.resolve("original.idl")));
        for (String name : idlc.information.keySet()) {
            TypeInformation original = TypeInformation.read(idlc.information.get(name), false);
            TypeGraph graph = TypeCollector.collect(original.best(), idlc.objects(name));
            Path printed = Files.writeString(directory.resolve("printed.idl"), IdlPrinter.print(graph));

            var compiled = new TypeDescriptor(
                    Descriptors.of(typesOf(printed).get(name)).toArray(String[]::new));
            assertThat(roots(compiled.identifiers(DIALECT)))
                    .as(Files.readString(printed))
                    .isEqualTo(roots(original));
            assertThat(TypeInformation.read(new Idlc(printed).information.get(name), false))
                    .as(Files.readString(printed))
                    .isEqualTo(original);
        }
    }

    private static List<TypeIdentifier> roots(TypeInformation information) {
        return List.of(information.minimal(), information.complete());
    }

    private static Map<String, Aggregate> typesOf(Path idl) {
        return Sources.read(List.of(idl), List.of()).types().stream()
                .filter(Aggregate.class::isInstance)
                .map(Aggregate.class::cast)
                .collect(Collectors.toMap(type -> Idlc.nameInC(type.wireName()), type -> type));
    }

    private static TypeDescriptor generated(Aggregate type) {
        String name = (type.name().modules().isEmpty() ? "idl." : "")
                + type.wireName().replace("::", ".");
        try {
            return WireType.of((DataType<?, ?, ?>)
                            Class.forName(name).getField("TYPE").get(null))
                    .descriptor();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name + " was not generated", e);
        }
    }

    private static Map<String, String> hex(List<TypeObject> objects) {
        return objects.stream()
                .collect(Collectors.toMap(
                        object -> object.identifier().toString(),
                        object -> HexFormat.of().formatHex(object.bytes()),
                        (one, _) -> one));
    }
}
