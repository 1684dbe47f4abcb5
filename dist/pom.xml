<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bigdiff</groupId>
    <artifactId>bigdiff-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>bigdiff-dist</artifactId>
  <description>The archive, and the tests of what users install and read.</description>

  <properties>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
    <maven.install.skip>true</maven.install.skip>
    <generated>${project.build.directory}/generated</generated>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.bigdiff</groupId>
      <artifactId>bigdiff-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <!-- Apart, so that building the archive needs none of the benchmarks' peers. -->
      <id>tests</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.bigdiff</groupId>
          <artifactId>bigdiff-bench</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.commonmark</groupId>
          <artifactId>commonmark</artifactId>
          <version>0.33.0</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>com.fasterxml.jackson.core</groupId>
          <artifactId>jackson-databind</artifactId>
          <version>2.23.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <!-- What bin/package runs. -->
      <id>archive</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>license-maven-plugin</artifactId>
            <version>2.7.1</version>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals>
                  <goal>add-third-party</goal>
                </goals>
                <configuration>
                  <outputDirectory>${generated}</outputDirectory>
                  <fileTemplate>${project.basedir}/src/assembly/third-party.ftl</fileTemplate>
                  <includedScopes>compile,runtime</includedScopes>
                  <excludedGroups>dev\.bigdiff</excludedGroups>
                  <licenseMerges>
                    <licenseMerge>Apache-2.0|Apache 2|Apache License 2.0|Apache License, Version 2.0|The Apache License, Version 2.0|The Apache Software License, Version 2.0|The Apache Software License, version 2.0</licenseMerge>
                    <licenseMerge>BSD|The BSD License</licenseMerge>
                    <licenseMerge>BSD-2-Clause|BSD 2-Clause License|The BSD 2-Clause License</licenseMerge>
                    <licenseMerge>MIT|MIT License</licenseMerge>
                  </licenseMerges>
                  <!-- A dependency under any other licence needs a decision. -->
                  <includedLicenses>Apache-2.0|BSD|BSD-2-Clause|BSD-3-Clause|MIT|LGPL-2.1-or-later</includedLicenses>
                  <failOnBlacklist>true</failOnBlacklist>
                  <failOnMissing>true</failOnMissing>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals>
                  <goal>unpack-dependencies</goal>
                </goals>
                <configuration>
                  <includeScope>runtime</includeScope>
                  <excludeGroupIds>dev.bigdiff</excludeGroupIds>
                  <includes>**/*LICENSE*,**/*NOTICE*</includes>
                  <outputDirectory>${generated}/licenses</outputDirectory>
                  <useSubDirectoryPerArtifact>true</useSubDirectoryPerArtifact>
                  <stripVersion>true</stripVersion>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals>
                  <goal>java</goal>
                </goals>
                <configuration>
                  <mainClass>dev.bigdiff.dist.ShareFolder</mainClass>
                  <arguments>
                    <argument>${generated}/share</argument>
                    <argument>${project.version}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <version>3.8.0</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
                <configuration>
                  <descriptors>
                    <descriptor>src/assembly/archive.xml</descriptor>
                  </descriptors>
                  <outputDirectory>${maven.multiModuleProjectDirectory}/target</outputDirectory>
                  <finalName>bigdiff-${project.version}</finalName>
                  <appendAssemblyId>false</appendAssemblyId>
                  <attach>false</attach>
                  <tarLongFileMode>posix</tarLongFileMode>
                  <!-- Unpacked by root, the files must not go to whoever has the builder's number. -->
                  <overrideUid>0</overrideUid>
                  <overrideGid>0</overrideGid>
                  <overrideUserName>root</overrideUserName>
                  <overrideGroupName>root</overrideGroupName>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
