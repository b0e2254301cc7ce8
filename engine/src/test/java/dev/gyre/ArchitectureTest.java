package dev.gyre;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The directions in which the engine and the modules under it may depend. */
class ArchitectureTest {
    private static final String INTERNAL = "dev.gyre.internal.";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/dev/gyre/internal/testbed/"))
            .importPackages("dev.gyre");

    /** The engine's packages, from the bottom up. Each may use only those on earlier lines. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("runtime", "metrics"),
            List.of("pool"),
            List.of("history", "shm.ring", "status"),
            List.of("rtps", "policy"),
            List.of("rtps.rate"),
            List.of("rtps.wire"),
            List.of("shm.link"),
            List.of("rtps.writer", "rtps.reader", "subscription.coherent"),
            List.of("rtps.core"),
            List.of("publication", "subscription", "discovery", "shm.file"),
            List.of("net"),
            List.of("agent"),
            List.of("monitor"),
            List.of("observer"),
            List.of("doctor"),
            List.of("participant"));

    private static final String[] MODULES_BELOW = {
        INTERNAL + "codec..",
        INTERNAL + "cdr..",
        INTERNAL + "filter",
        INTERNAL + "xtypes..",
        "dev.gyre.cdr..",
        INTERNAL + "transport..",
        INTERNAL + "linux.."
    };

    @Test
    void packagesUseOnlyThoseBelowThem() {
        List<String> allowed = new ArrayList<>(List.of(MODULES_BELOW));
        allowed.add("dev.gyre");
        for (List<String> layer : LAYERS) {
            for (String name : layer) {
                noClasses()
                        .that()
                        .resideInAPackage(INTERNAL + name)
                        .should()
                        .dependOnClassesThat(resideInAPackage("dev.gyre..")
                                .and(resideOutsideOfPackage(INTERNAL + name))
                                .and(resideOutsideOfPackages(allowed.toArray(String[]::new))))
                        .check(CLASSES);
            }
            layer.forEach(name -> allowed.add(INTERNAL + name));
        }
        classes().should().resideInAnyPackage(allowed.toArray(String[]::new)).check(CLASSES);
    }

    @Test
    void theModulesBelowKnowNothingOfTheEngine() {
        noClasses()
                .that()
                .resideInAnyPackage(MODULES_BELOW)
                .should()
                .dependOnClassesThat(resideInAPackage("dev.gyre..").and(resideOutsideOfPackages(MODULES_BELOW)))
                .check(CLASSES);
    }

    @Test
    void theRuntimeKnowsNoRtps() {
        noClasses()
                .that()
                .resideInAPackage(INTERNAL + "runtime")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(MODULES_BELOW)
                .check(CLASSES);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching(INTERNAL + "(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void theCoreDoesNoIoAndOwnsNoThreadOrClock() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        INTERNAL + "codec..",
                        INTERNAL + "history",
                        INTERNAL + "shm.ring",
                        INTERNAL + "pool",
                        INTERNAL + "runtime",
                        INTERNAL + "rtps..",
                        INTERNAL + "shm.link",
                        INTERNAL + "discovery",
                        INTERNAL + "publication",
                        INTERNAL + "subscription..",
                        INTERNAL + "policy",
                        INTERNAL + "status")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.channels", "java.lang.foreign", INTERNAL + "linux..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.(Transport|TransportKind|Thread\\$Builder.*|Executors|Instant)")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Thread.class, "start")
                .check(CLASSES);
    }

    @Test
    void theHotPathDoesNotLog() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        INTERNAL + "codec..",
                        INTERNAL + "history",
                        INTERNAL + "shm.ring",
                        INTERNAL + "pool",
                        INTERNAL + "runtime",
                        INTERNAL + "rtps..",
                        INTERNAL + "shm.link",
                        INTERNAL + "participant",
                        INTERNAL + "publication",
                        INTERNAL + "subscription..",
                        INTERNAL + "policy")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.(Log|System\\$Logger)")
                .check(CLASSES);
    }
}
