<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Form;

use DevMcp\Bridge\Request\BackendRequest;
use DevMcp\Context\Fault;
use DevMcp\Runtime\Failure;
use DevMcp\Simulation\Sandbox\Sandbox;
use TYPO3\CMS\Backend\Form\Exception\AccessDeniedException;
use TYPO3\CMS\Backend\Form\FormDataCompiler;
use TYPO3\CMS\Backend\Form\FormDataGroup\TcaDatabaseRecord;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Opens the edit form of the current backend user, with core's form engine.
 *
 * @internal
 */
final readonly class EditForm
{
    public function __construct(private BackendRequest $request, private Sandbox $sandbox) {}

    /** @return CompiledForm|Reason the reason if the user may not open it */
    public function compile(FormSubject $subject): CompiledForm|Reason
    {
        // Elements create thumbnails and store their state.
        $this->sandbox->enter();
        $input = [
            'request' => $this->request->enter($subject->pageId),
            'tableName' => $subject->table,
            'vanillaUid' => $subject->row['uid'] ?? $subject->pageId,
            'command' => $subject->row === [] ? 'new' : 'edit',
        ];
        $typeField = $GLOBALS['TCA'][$subject->table]['ctrl']['type'] ?? null;
        if ($subject->type !== null && $typeField !== null) {
            $input['defaultValues'] = [$subject->table => [$typeField => $subject->type]];
        }
        try {
            $compiler = GeneralUtility::makeInstance(FormDataCompiler::class);

            return new CompiledForm($compiler->compile($input, GeneralUtility::makeInstance(TcaDatabaseRecord::class)));
        } catch (AccessDeniedException $denial) {
            return Denials::explain($denial, $subject->table, $subject->row);
        } catch (\Exception $error) {
            throw new Failure('The edit form fails: ' . Fault::of($error)->describe());
        }
    }
}
