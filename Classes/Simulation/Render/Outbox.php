<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Render;

use GuzzleHttp\Exception\ConnectException;
use GuzzleHttp\HandlerStack;
use GuzzleHttp\Promise\Create;
use GuzzleHttp\Promise\PromiseInterface;
use Psr\Http\Message\RequestInterface;
use Symfony\Component\DependencyInjection\Attribute\Exclude;
use Symfony\Component\Mailer\SentMessage;
use Symfony\Component\Mailer\Transport\AbstractTransport;
use Symfony\Component\Mime\Address;
use Symfony\Component\Mime\Email;

/**
 * Takes the place of the mail transport and of the HTTP client's network.
 *
 * @internal
 */
#[Exclude]
final class Outbox extends AbstractTransport
{
    /** @var list<string> */
    public static array $heldBack = [];

    public function __construct()
    {
        parent::__construct();
    }

    public static function install(): void
    {
        $GLOBALS['TYPO3_CONF_VARS']['MAIL'] = ['transport' => self::class, 'transport_spool_type' => '', 'dsn' => ''] + $GLOBALS['TYPO3_CONF_VARS']['MAIL'];
        $GLOBALS['TYPO3_CONF_VARS']['HTTP']['handler'] = HandlerStack::create(static function (RequestInterface $request): PromiseInterface {
            // The query often holds a key.
            self::$heldBack[] = $request->getMethod() . ' ' . $request->getUri()->withUserInfo('')->withQuery('');

            return Create::rejectionFor(new ConnectException('This request was held back, since page_render uses no network.', $request));
        });
    }

    public function __toString(): string
    {
        return 'devmcp://outbox';
    }

    protected function doSend(SentMessage $message): void
    {
        $mail = $message->getOriginalMessage();
        $recipients = array_map(static fn(Address $address): string => $address->getAddress(), $message->getEnvelope()->getRecipients());
        self::$heldBack[] = 'Mail to ' . implode(', ', $recipients) . ($mail instanceof Email ? ': ' . $mail->getSubject() : '');
    }
}
