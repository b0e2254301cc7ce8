package dev.gyre;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CheckReturnValue;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What lets the API be kept for ever. It is in this module because this one depends on all that have an API. */
class PublicApiTest {
    private static final List<JavaClass> API = new ClassFileImporter()
                    .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                    .withImportOption(location -> !location.contains("/dev/gyre/internal/"))
                    .importPackages("dev.gyre")
                    .stream()
                    .filter(PublicApiTest::isVisible)
                    .toList();

    @Test
    void signaturesNameOnlyTheApiTheJdkAndThreeTypesOfLibraries() {
        assertThat(API)
                .extracting(JavaClass::getPackageName)
                .contains("dev.gyre", "dev.gyre.cdr.spi", "dev.gyre.ros2.sensor_msgs.msg", "dev.gyre.recorder");

        Set<JavaClass> api = Set.copyOf(API);
        assertThat(API.stream()
                        .filter(type -> !type.getPackageName().equals("dev.gyre.cdr.spi")) // It is not promised.
                        .flatMap(PublicApiTest::typesShownBy)
                        .map(JavaClass::getBaseComponentType)
                        .filter(type -> !type.isPrimitive() && !api.contains(type))
                        .map(JavaClass::getName)
                        .filter(name -> !name.startsWith("java.")))
                .containsOnly(
                        "org.agrona.DirectBuffer", "org.agrona.MutableDirectBuffer", "org.HdrHistogram.Histogram");
    }

    /** A record cannot gain a component without breaking its constructor's callers and its patterns. */
    @Test
    void onlyWhatTheStandardsFixIsARecord() {
        assertThat(API)
                .filteredOn(JavaClass::isRecord)
                .extracting(JavaClass::getSimpleName)
                .containsExactlyInAnyOrder("Guid", "InstanceHandle", "Presentation", "Literal", "Bitfield");
    }

    @Test
    void noClassCanBeExtended() {
        assertThat(API)
                .filteredOn(type -> !type.isInterface() && !type.isEnum())
                .allMatch(type -> type.getModifiers().contains(JavaModifier.FINAL), "is final");
    }

    @Test
    void aWritesResultAndAChangedCopyMustBeUsed() {
        List<JavaMethod> methods = API.stream()
                .filter(type ->
                        Set.of("dev.gyre", "dev.gyre.ros2", "dev.gyre.recorder").contains(type.getPackageName()))
                .flatMap(type -> type.getMethods().stream())
                .filter(method -> isPublic(method) && !method.getModifiers().contains(JavaModifier.STATIC))
                .filter(method -> method.getRawReturnType().isEquivalentTo(WriteResult.class) || returnsCopy(method))
                .toList();

        assertThat(methods).extracting(JavaMethod::getName).contains("write", "publish", "keepLast", "closeOnExit");
        assertThat(methods).allMatch(method -> method.isAnnotatedWith(CheckReturnValue.class));
    }

    /** {@link WriteOptions} is the one class of options that is mutable, and returns itself. */
    private static boolean returnsCopy(JavaMethod method) {
        JavaClass owner = method.getOwner();
        return method.getRawReturnType().equals(owner)
                && !owner.isInterface()
                && !owner.isEquivalentTo(WriteOptions.class);
    }

    private static Stream<JavaClass> typesShownBy(JavaClass type) {
        Stream<JavaClass> declared = Stream.of(
                        type.getSuperclass().stream().toList(), type.getInterfaces(), type.getTypeParameters())
                .<JavaType>flatMap(parts -> parts.stream())
                .flatMap(part -> part.getAllInvolvedRawTypes().stream());
        Stream<JavaClass> ofMembers = type.getMembers().stream()
                .filter(PublicApiTest::isPublic)
                .map(JavaMember::getAllInvolvedRawTypes)
                .flatMap(Set::stream);
        return Stream.concat(declared, ofMembers);
    }

    private static boolean isVisible(JavaClass type) {
        return isPublic(type)
                && type.getEnclosingClass().map(PublicApiTest::isVisible).orElse(true);
    }

    private static boolean isPublic(HasModifiers element) {
        return element.getModifiers().contains(JavaModifier.PUBLIC);
    }
}
