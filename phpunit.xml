<?xml version="1.0" encoding="UTF-8"?>
<phpunit bootstrap="tests/php/bootstrap.php" cacheDirectory=".build/phpunit" failOnDeprecation="true"
         failOnEmptyTestSuite="true" failOnNotice="true" failOnRisky="true" failOnWarning="true">
    <testsuites>
        <testsuite name="logic">
            <directory>tests/php</directory>
        </testsuite>
    </testsuites>
</phpunit>
