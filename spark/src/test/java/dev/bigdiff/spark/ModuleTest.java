package dev.bigdiff.spark;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ModuleTest {
  @Test
  void usesOnlyThePublicApiOfTheModulesBelowIt() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "dev\\.bigdiff\\.((core|formats|report|job)\\.internal|sql|text|parquet|cli)\\..*")
        .check(new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes"))
            .withImportOption(new ImportOption.DoNotIncludeJars())
            .importPackages("dev.bigdiff.spark"));
  }
}
