<?php

declare(strict_types=1);

namespace DevMcp\Tests\Code;

use DevMcp\Reader\Code\Outline\Outline;
use DevMcp\Reader\Code\Signature;
use PHPUnit\Framework\TestCase;

final class OutlineTest extends TestCase
{
    public function testMembersAreReadAsTheyAreDeclared(): void
    {
        $outline = self::outline(<<<'PHP'
            <?php
            namespace Acme {
                use Psr\Log\{LoggerAwareTrait as Logs, LoggerInterface};
                use function strlen;
                $name = Other::class;
                class Other { use Unrelated; }
                #[Tag(['{'])]
                final class Shop extends Base implements \Countable
                {
                    use Logs;
                    public const Kind = [Base::Kind, ';'];
                    private int $hidden = 1;
                    public function __construct(
                        protected readonly LoggerInterface $log, // A comment; {
                        private int $count,
                        Cart $cart = new Cart(),
                    ) {}
                    public static function &list(): ?\Psr\Log\NullLogger { return "{$a} ${b} }"; }
                    protected ?Cart $cart;
                }
                function after() {}
            }
            PHP);

        self::assertSame('final class Shop extends Acme\Base implements \Countable', $outline->signature);
        self::assertSame(['Psr\Log\LoggerAwareTrait', 'Acme\Base', 'Countable'], $outline->ancestors);
        self::assertSame([
            'Kind' => "const Kind = [Base::Kind, ';']",
            '__construct' => '__construct(protected readonly LoggerInterface $log, private int $count, '
                . 'Cart $cart = new Cart())',
            '$log' => 'protected readonly LoggerInterface $log',
            'list' => 'static &list(): ?NullLogger',
            '$cart' => 'protected ?Cart $cart',
        ], array_column($outline->members, 'briefSignature', 'name'));
        self::assertSame('protected ?Acme\Cart $cart', $outline->members['$cart']->signature);
    }

    public function testValuesAreMaskedByTheirNames(): void
    {
        $members = self::outline(<<<'PHP'
            <?php
            class Shop
            {
                const API_SECRET = 'hunter2', EXTENSION_KEY = 'shop';
                const SMTP_PASSWORD = LIVE ? 'hunter2' . "hunter2" : 20202020;
                protected array $options = ['host' => 'example.org', 'password' => 'hunter2', 'port' => 25];
                public string $accessToken = 'hunter2';
                function __construct(public string $apiKey = 'hunter2', $to = new Mail(token: 'hunter2', cc: 'me')) {}
                function login(?string $password = null, string $secret = '', string $name = 'guest') {}
            }
            PHP)->members;

        $shown = implode("\n", [...array_column($members, 'signature'), ...array_column($members, 'briefSignature')]);
        self::assertDoesNotMatchRegularExpression('/hunter2|20202020/', $shown);
        $readable = ["API_SECRET = '***MASKED***', EXTENSION_KEY = 'shop'", "'example.org'", '=> 25', "cc: 'me'"];
        foreach ([...$readable, "\$password = null, string \$secret = '', string \$name = 'guest'"] as $text) {
            self::assertStringContainsString($text, $shown);
        }
    }

    public function testTheMethodOfALoadedClassIsMaskedToo(): void
    {
        $event = new class {
            public function send(string $apiKey = 'hunter2', string $to = 'all'): void {}
        };

        self::assertSame(
            "send(string \$apiKey = '***MASKED***', string \$to = 'all'): void",
            Signature::ofMethod(new \ReflectionMethod($event, 'send')),
        );
    }

    private static function outline(string $code): Outline
    {
        return Outline::inFile('data://text/plain;base64,' . base64_encode($code), 'Acme\Shop');
    }
}
