package dev.gyre;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The directions in which the engine and the modules under it may depend. */
class ArchitectureTest {
    private static final String INTERNAL = "dev.gyre.internal.";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/dev/gyre/internal/testbed/"))
            .importPackages("dev.gyre");

    @Test
    void layersUseOnlyThoseBelowThem() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("api")
                .definedBy("dev.gyre")
                .layer("participant")
                .definedBy(INTERNAL + "participant", INTERNAL + "observer", INTERNAL + "doctor")
                .layer("agent")
                .definedBy(INTERNAL + "agent", INTERNAL + "net", INTERNAL + "shm.file", INTERNAL + "monitor")
                .layer("discovery")
                .definedBy(INTERNAL + "discovery")
                .layer("dcps")
                .definedBy(INTERNAL + "publication", INTERNAL + "subscription", INTERNAL + "policy")
                .layer("status")
                .definedBy(INTERNAL + "status")
                .layer("protocol")
                .definedBy(INTERNAL + "protocol")
                .layer("history")
                .definedBy(
                        INTERNAL + "history",
                        INTERNAL + "shm.ring",
                        INTERNAL + "pool",
                        INTERNAL + "runtime",
                        INTERNAL + "metrics")
                .layer("codec")
                .definedBy(INTERNAL + "codec..", INTERNAL + "cdr..", INTERNAL + "filter", "dev.gyre.cdr..")
                .layer("transport")
                .definedBy(INTERNAL + "transport..", INTERNAL + "linux..")
                .whereLayer("participant")
                .mayOnlyBeAccessedByLayers("api")
                .whereLayer("agent")
                .mayOnlyBeAccessedByLayers("participant")
                .whereLayer("discovery")
                .mayOnlyBeAccessedByLayers("participant", "agent")
                .whereLayer("dcps")
                .mayOnlyBeAccessedByLayers("participant")
                .whereLayer("status")
                .mayOnlyBeAccessedByLayers("participant", "discovery", "dcps")
                .whereLayer("protocol")
                .mayOnlyBeAccessedByLayers("participant", "agent", "discovery", "dcps", "status")
                .whereLayer("history")
                .mayOnlyBeAccessedByLayers("participant", "agent", "discovery", "dcps", "status", "protocol")
                .whereLayer("codec")
                .mayNotAccessAnyLayer()
                .whereLayer("transport")
                .mayNotAccessAnyLayer()
                .ensureAllClassesAreContainedInArchitecture()
                .check(CLASSES);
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
                        INTERNAL + "protocol",
                        INTERNAL + "discovery",
                        INTERNAL + "publication",
                        INTERNAL + "subscription",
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
                        INTERNAL + "protocol",
                        INTERNAL + "participant",
                        INTERNAL + "publication",
                        INTERNAL + "subscription",
                        INTERNAL + "policy")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.(Log|System\\$Logger)")
                .check(CLASSES);
    }
}
